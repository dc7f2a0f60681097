import {
  agreed,
  amountOf,
  checked,
  checkUnique,
  currencyCode,
  defineChecker,
  type Form,
  fitsCurrency,
  forms,
  inForm,
  isCurrency,
  type Value,
} from "@bounded-loops/kit";

const ATTRIBUTES =
  `id title description link image_link availability availability_date price sale_price condition brand mpn
  gtin`.split(/\s+/);
const NAMES = Object.fromEntries(ATTRIBUTES.map((name) => [name, [`g:${name}`]]));

const stock = forms.oneOf(["in_stock", "out_of_stock", "preorder", "backorder"], {
  in_stock: ["available", "https://schema.org/InStock", "http://schema.org/InStock"],
  out_of_stock: [
    "sold out",
    "unavailable",
    "not available",
    "https://schema.org/OutOfStock",
    "http://schema.org/OutOfStock",
  ],
  backorder: ["backordered", "on backorder"],
});
const availability: Form = { ...stock, accepts: (text) => stock.accepts(text.replaceAll(" ", "_")) };
const condition = forms.oneOf(["new", "refurbished", "used"], {
  new: ["brand new", "NewCondition"],
  refurbished: ["refurb", "reconditioned", "RefurbishedCondition"],
  used: ["second hand", "pre-owned", "UsedCondition"],
});

const codeOf = ({ currency, text }: Value, usual?: string) =>
  currencyCode(currency ?? /[a-z]{3,5}/i.exec(text)?.[0] ?? usual ?? "", usual);

/** A price with no currency is in the `usual` one. */
const price = (usual: string | undefined): Form => ({
  wanted: "an amount above zero and an ISO 4217 code, such as 15.00 USD, with no more decimals than the currency has",
  accepts(text) {
    const [, amount = "", currency = ""] = /^(\d+(?:\.\d+)?) ([A-Z]{3})$/.exec(text) ?? [];
    return Number(amount) > 0 && isCurrency(currency) && fitsCurrency(amount, currency);
  },
  read(value) {
    const [amount, code] = [amountOf(value), codeOf(value, usual)];
    return (
      amount &&
      code &&
      `${amount.toFixed(amount.round(2).eq(amount) && fitsCurrency("0.01", code) ? 2 : undefined)} ${code}`
    );
  },
});

export default defineChecker(async ({ input, settings }) => {
  const required = settings.list("required");
  const items = await input("feed").records({ names: { ...NAMES, currency: [] }, required });
  const usual = agreed(items.map((item) => codeOf(item.get("price"))));
  const address = (name: string) => forms.url(items.map((item) => item.get(name).text));
  const fields = {
    id: { ...forms.text({ max: 50 }), misnamed: ["sku", "product id", "offer id", "item id"] },
    title: { ...forms.text({ max: 150 }), misnamed: ["name", "product name"] },
    description: { ...forms.text({ max: 5000 }), misnamed: ["summary", "desc"] },
    link: { ...address("link"), misnamed: ["url", "product url"] },
    image_link: { ...address("image_link"), misnamed: ["image", "image url", "img", "photo"] },
    availability: { ...availability, misnamed: ["stock", "stock status"] },
    availability_date: { ...forms.date, misnamed: ["available from", "release date"] },
    condition,
    brand: forms.text({ max: 70 }),
    mpn: forms.text({ max: 70 }),
    gtin: { ...forms.gtin, nested: true },
  };
  for (const item of items) {
    const amount = price(inForm(item.get("currency"), forms.currency) ?? codeOf(item.get("price"), usual));
    const isAwaited = /order$/.test(inForm(item.get("availability"), availability) ?? "");
    item.check(
      { ...fields, price: amount, sale_price: amount },
      isAwaited ? [...required, "availability_date"] : required,
    );
  }
  checkUnique(items, "id");
  return checked(items.length, "item");
});
