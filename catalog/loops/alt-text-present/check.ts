import { checked, defineChecker, hollowness, quote, wordsOf } from "@bounded-loops/kit";

const FILE_NAME =
  /\.(?:a?png|jpe?g|gif|svg|webp|avif|bmp|tiff?|heic)$|^https?:\/\/\S+$|^(?:img|dscn?|pxl|image|screen ?shot)[-_ ]?\d[\d_. -]*(?:at [\d. ]+(?:[ap]m)?)?$/i;

export default defineChecker(async ({ input, settings }) => {
  const post = await input("post").markdown();
  const letters = (text: string) => wordsOf(text.replace(/\d/g, "")).join("");
  const placeholders = new Set(settings.list("placeholders").map(letters));
  // Only the author can say that an image is decoration, so an empty alt counts only in the base.
  const base = (await input("post").before(async (file) => file.text())) ?? "";
  const decorative = new Set(settings.boolean("allow_decorative") ? decorativeIn(base) : []);

  for (const { text: alt, target } of post.images) {
    if (alt.blank && decorative.has(target.text)) continue;
    // A joiner or a soft hyphen is not space, but no more to be heard.
    const fault =
      hollowness(alt.text.replace(/\p{Cf}/gu, "")) ??
      (FILE_NAME.test(alt.text)
        ? "is only a file name"
        : placeholders.has(letters(alt.text)) && `would fit any picture (${quote(alt.text)})`);
    if (fault) alt.fail("no-alt", `The alt text of ${quote(target.text)} ${fault}. Say what the image shows.`);
  }
  return checked(post.images.length, "image");
});

const decorativeIn = (text: string) =>
  (text.match(/<img\s[^<>]*>/gi) ?? []).flatMap((tag) =>
    /\salt=(?:""|'')/i.test(tag) ? (/\ssrc=["']?([^"'\s>]+)/i.exec(tag)?.[1] ?? []) : [],
  );
