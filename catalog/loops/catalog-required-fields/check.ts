import {
  agreed,
  amountOf,
  checked,
  checkUnique,
  conform,
  currencyCode,
  defineChecker,
  type Entry,
  equalTo,
  type Form,
  fitsCurrency,
  forms,
  groupBy,
  inForm,
} from "@bounded-loops/kit";

/** With the names of Shopify's and WooCommerce's exports. */
const NAMES = {
  title: ["name", "product name", "product title", "item name", "post title"],
  sku: ["variant sku"],
  description: ["body (html)", "product description", "body", "long description", "post content"],
  price: ["variant price", "regular price", "unit price", "selling price", "sales price", "product price"],
  image: [
    "image src",
    "product image url",
    "image url",
    "image link",
    "images",
    "thumbnail",
    "image urls",
    "product image",
    "main image",
  ],
  currency: ["currency code"],
  gtin: ["ean", "upc"],
  summary: ["short description"],
  handle: ["url handle"],
  option: ["option1 value"],
  type: [],
};

const price = (currency = "", isKnown = false): Form => ({
  wanted: "an amount above zero, with no more decimals than its currency, which has a field of its own",
  // In a spreadsheet every cell is text, with either decimal mark.
  accepts: (text) =>
    /^(?=.*[1-9])(?:\d+(?:[.,]\d{1,3})?|\d{1,3}(?:,\d{3})+\.\d\d|\d{1,3}(?:\.\d{3})+,\d\d)$/.test(text) &&
    fitsCurrency(text, currency),
  // Taking a sign away loses nothing only if the currency is known without it.
  read: (value) => (value.currency && !isKnown ? undefined : amountOf(value)?.toFixed()),
});

/** A cell may list several images, and WooCommerce's exporters put each one's captions after a `!`. */
const addressesIn = (text: string) => text.split(/\s*[,;|]\s*(?=http)/).map((each) => each.replace(/ ! .*/s, ""));

export default defineChecker(async ({ input, settings }) => {
  const required = settings.list("required");
  const items = await input("catalog").records({ names: NAMES, required });
  const address = forms.url(items.map((item) => item.get("image").text));
  const image: Form = { ...address, accepts: (text) => addressesIn(text).every(address.accepts) };
  const usual = agreed(items.map((item) => inForm(item.get("currency"), forms.currency)));
  const signOf = (item: Entry) => currencyCode(item.get("price").currency ?? "", usual) ?? item.get("price").currency;
  const isOneCurrency = agreed([usual, ...items.map(signOf)]) !== undefined;
  const firsts = new Set(
    [...groupBy(items, (item) => item.get("handle").text || item).values()].map(([first]) => first),
  );
  const fields = {
    sku: forms.text(),
    title: { ...forms.text({ max: 255 }), misnamed: ["product", "label"] },
    description: {
      ...forms.text({ min: settings.number("min_description") }),
      misnamed: ["summary", "desc", "details"],
    },
    image: { ...image, nested: true, under: ["src", "url"], misnamed: ["img", "photo", "picture", "photo url"] },
    gtin: forms.gtin,
  };

  for (const item of items) {
    const sign = signOf(item);
    const currency = inForm(item.get("currency"), forms.currency);
    const isKnown = currency ? currencyCode(item.get("price").currency ?? "", currency) === currency : isOneCurrency;
    const variants = item.get("price").blank ? (item.data("variants")?.items ?? []) : [];
    for (const variant of variants) conform(variant.get("price"), price(currency, isKnown));
    const exempt = variants.length > 0 ? ["price"] : exemptions(item, firsts.has(item));
    item.check(
      {
        ...fields,
        description: exempt.includes("description") ? forms.text() : fields.description,
        price: { ...price(currency, isKnown), misnamed: ["amount", "list price", "retail price"] },
        currency: { ...forms.currency, given: { text: sign ?? usual, by: sign ? "its price" : "the other items" } },
      },
      required.filter((name) => !exempt.includes(name)),
    );
    if (sign && item.get("currency").blank) item.get("currency").supportedBy(equalTo(sign));
  }
  checkUnique(items, "sku");
  return checked(items.length, "item");
});

/** The fields that a shop's export leaves to a product's other rows. */
function exemptions(item: Entry, isFirst: boolean): string[] {
  const type = item.get("type").text;
  if (/^(?:variable|grouped)\b/.test(type)) return ["price"];
  if (/^variation\b/.test(type)) return ["description", "image"];
  if (isFirst) return [];
  const isVariant = !item.get("option").blank || !item.get("sku").blank;
  return ["title", "description", "image", ...(isVariant ? [] : ["price", "sku"])];
}
