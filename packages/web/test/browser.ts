import path from "node:path";
import { toolFolder } from "@bounded-loops/test-support";
import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";

const CHROMIUM = {
  executablePath: path.join(toolFolder("chromium"), "bin/chromium"),
  args: ["--disable-gpu", "--disable-quic"],
};
/** It only ends a hang. */
export const GRACE_PERIOD_MS = Number(process.env.BL_PATIENCE_MS ?? 120_000);

let browser: Promise<Browser> | undefined;

/** One browser for all the pages of the current test. */
function browserOfTest(): Promise<Browser> {
  if (browser) return browser;
  const launched = chromium.launch(CHROMIUM);
  browser = launched;
  onTestFinished(async () => {
    browser = undefined;
    await (await launched).close();
  });
  return launched;
}

/** A page of its own. The test fails if it throws, breaks its CSP, opens an alert or asks for another address. */
export async function openPage(url: string, firstScript?: string) {
  const look = { viewport: { width: 1280, height: 800 }, locale: "en-GB", reducedMotion: "reduce" } as const;
  const context = await (await browserOfTest()).newContext(look);
  context.setDefaultTimeout(GRACE_PERIOD_MS);
  const page = await context.newPage();
  const faults: string[] = [];
  const home = url.startsWith("file:") ? url : new URL(url).origin;
  page.on("request", (request) => request.url().startsWith(home) || faults.push(`asked for ${request.url()}`));
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`) && dialog.dismiss());
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  if (firstScript) await page.addInitScript(firstScript);
  await page.goto(url);
  return page;
}

/** Presses a button in the dialog that is in front, or else on the page. */
export async function press(page: Page, name: string) {
  const dialogs = page.getByRole("dialog");
  await ((await dialogs.count()) > 0 ? dialogs : page).getByRole("button", { name, exact: true }).last().click();
}

/** Presses the last button of a dialog, and waits for it to be taken. */
export async function confirm(page: Page, name: string) {
  await press(page, name);
  await page.getByRole("dialog").first().waitFor({ state: "detached" });
}

export async function giveToken(page: Page, token: string) {
  await page.getByRole("textbox", { name: "Token", exact: true }).fill(token);
  await page.keyboard.press("Enter");
  await page.getByText("Acting as").waitFor();
}

export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export const standsAt = (page: Page, status: string) =>
  page.getByRole("status").getByText(status, { exact: true }).waitFor();

export const meter = async (page: Page, label: string) =>
  (await page.locator(`[data-meter="${label}"]`).innerText()).replace(/\s+/g, " ");

const LOOKS = [
  { name: "light", colorScheme: "light", width: 1280 },
  { name: "dark-narrow", colorScheme: "dark", width: 380 },
  { name: "dark", colorScheme: "dark", width: 1280, isForPictures: true },
] as const;

/** Holds the page as it is now to axe and to the window's width. With BL_SCREENSHOTS set, it leaves pictures there. */
export async function inspect(page: Page, name: string) {
  const folder = process.env.BL_SCREENSHOTS;
  await page.getByText("Loading…").first().waitFor({ state: "detached" });
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  await page.mouse.move(0, 0);
  for (const look of LOOKS.filter((each) => folder || !each.isForPictures)) {
    await page.emulateMedia({ colorScheme: look.colorScheme });
    await page.setViewportSize({ width: look.width, height: 800 });
    const fullPage = (await page.getByRole("dialog").count()) === 0;
    if (folder && fullPage) await page.evaluate("scrollTo(0, 0)");
    if (folder) await page.screenshot({ path: path.join(folder, `${name}.${look.name}.png`), fullPage });
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
      return {
        violations: violations.map(({ id, nodes: [first] }) => `${id}: ${first.html} ${first.failureSummary}`),
        overflow: document.documentElement.scrollWidth - innerWidth,
      };
    });
    expect.soft(found, `${name}, ${look.name}`).toEqual({ violations: [], overflow: 0 });
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 1280, height: 800 });
}
