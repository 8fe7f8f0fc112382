// Decides who gets a key during a talk: the deck, the slide's player, or the control in focus.

const TEXT_FIELDS = ".cm-editor, textarea, input:not([type=range], [type=checkbox], [type=radio])";
const MOVED_BY_ARROWS = ".hanoi-player, [role=slider], input, select";
const PRESSED = "button, summary, select, a, [type=checkbox], [type=radio]";

function belongsToControl(key, target) {
  if (/^(Arrow|Home|End)/.test(key)) return target.closest(MOVED_BY_ARROWS);
  return (key === " " || key === "Enter") && target.closest(PRESSED);
}

// `always` are the keys that work even in a text field, and `otherwise` the rest of the deck's.
// Returns a function that presses a key from elsewhere.
export function listenForKeys({ always, otherwise, jumpTo, offerToPlayer }, signal) {
  let typedNumber = "";

  function actionFor(key, target) {
    const number = typedNumber;
    typedNumber = "";
    if (key in always) return always[key];
    if (target.closest(TEXT_FIELDS)) return undefined;
    if (/^\d$/.test(key)) return () => offerToPlayer(key) || (typedNumber = number + key);
    if (key === "Enter" && number) return () => jumpTo(Number(number));
    if (belongsToControl(key, target)) return undefined;
    if (key in otherwise) return otherwise[key];
    return key.length === 1 ? () => offerToPlayer(key) : undefined;
  }

  function onKey(event) {
    const { key, shiftKey, ctrlKey, altKey, metaKey, target } = event;
    if (!event.isTrusted || target.closest("dialog, .jp-Dialog")) return;
    const runs = key === "Enter" && (shiftKey || ctrlKey || altKey || metaKey);
    if (key === "Shift" || (!runs && (ctrlKey || altKey || metaKey))) return;
    const action = actionFor(runs ? "Shift+Enter" : key, target);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }

  window.addEventListener("keydown", onKey, { capture: true, signal });
  return (key) => actionFor(key, document.body)?.();
}
