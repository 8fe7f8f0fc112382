// Compares a typed answer with a known one: as a number, as a Python value, or else as words.

const QUANTITY = /^(?:\w+ ?= ?)?\+?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)((?: \p{L}+)*)\.?$/u;
const CHANGES_A_NUMBER = /\b(hundred|thousand|\w+illion|k|m|squared|cubed|factorial|or)s?\b/i;
const TOKEN = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|-?\d+(?:\.\d+)?|\w+|[^\s,]/g;
const QUOTED = /^(['"]).*\1$/;

const withoutZeros = (number) => number.replace(/\.0*$|(\.\d*?[1-9])0+$/, "$1");

// Reads "1,023 moves". The number stays text, because JavaScript would round a large one.
function readQuantity(text) {
  const [, number, unit] = text.match(QUANTITY) ?? [];
  if (!number || CHANGES_A_NUMBER.test(unit)) return undefined;
  return { number: withoutZeros(number.replaceAll(",", "")), unit: unit.toLowerCase() };
}

// Lists the Python values in a text, each written in one standard way. Nothing if it has others.
function readValues(text) {
  const open = [[]];
  for (const token of text.match(TOKEN) ?? []) {
    if (QUOTED.test(token)) open.at(-1).push(`'${token.slice(1, -1)}'`);
    else if (/^-?\d/.test(token)) open.at(-1).push(withoutZeros(token));
    else if (/^(true|false|none|:)$/i.test(token)) open.at(-1).push(token.toLowerCase());
    else if (/^[([{]$/.test(token)) open.push([]);
    else if (/^[)\]}]$/.test(token) && open.length > 1) {
      const items = open.pop().join("\n").replaceAll("\n:\n", ":").split("\n");
      if (token === "}") items.sort(); // A set or a dict is the same in any order.
      open.at(-1).push(`<${items}${token}`);
    } else return undefined;
  }
  return open.length === 1 ? open[0] : undefined;
}

// What is left of some words without their capitals, spaces, commas and quotes.
function essence(text) {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+|[^\s,'"]/gu) ?? []).join(" ");
}

function plain(text) {
  const straight = text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll("−", "-");
  return straight.replaceAll("`", "").trim();
}

// True if they are the same, false if they plainly differ, and undefined if we cannot tell.
export function isSameAnswer(knownText, typedText) {
  const [known, typed] = [plain(knownText), plain(typedText)];
  if (known === typed) return true;
  const [wanted, given] = [readQuantity(known), readQuantity(typed)];
  if (wanted && given && (!wanted.unit || !given.unit || wanted.unit === given.unit)) {
    return wanted.number === given.number;
  }
  if (wanted || readValues(known)?.length !== 1) {
    return essence(known) === essence(typed) || undefined;
  }
  // A text may be typed without its quotes, and a tuple without its brackets.
  if (QUOTED.test(known) && !QUOTED.test(typed)) return known.slice(1, -1) === typed;
  const values = readValues(typed);
  if (!values) return undefined;
  return readValues(known)[0] === (values.length > 1 ? `<${values})` : values[0]);
}
