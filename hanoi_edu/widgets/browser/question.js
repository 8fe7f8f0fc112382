// Asks a question and marks the answer. Predictions and runs that ask both use it.

import { isSameAnswer } from "./answers.js";
import { button, element, markup } from "./dom.js";

function offerChoices(row, options, onAnswer) {
  for (const { text, html } of options) {
    button(row, "", () => onAnswer(text), { class: "hanoi-choice" }).innerHTML = html;
  }
}

function offerBox(row, options, onAnswer) {
  const box = element("input", row, {
    type: "text",
    "aria-label": "Your answer",
    placeholder: "Your answer",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const submit = () => (box.value.trim() ? onAnswer(box.value.trim()) : box.focus());
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    submit();
  };
  button(row, "Check", submit, { class: "hanoi-choice" });
}

// Finds the option that was given, if any. `right` is undefined when we cannot tell.
function optionFor(options, said) {
  const exact = options.find(({ text }) => text.replaceAll("`", "") === said.replaceAll("`", ""));
  const alike = options.filter(({ text }) => isSameAnswer(text, said));
  if (exact || alike.length === 1) return exact ?? alike[0];
  const answer = options.find(({ right }) => right);
  return answer && isSameAnswer(answer.text, said) === false ? { right: false } : {};
}

// Writes the reply to what was said, and returns whether that was right.
function writeReply(parent, question, said) {
  const { right, html, reply = "" } = said ? optionFor(question.options, said) : {};
  const line = element("p", parent);
  if (right !== undefined) element("b", line, {}, right ? "✓ Right. " : "Not quite. ");
  if (said && !right) {
    line.append("You said: ");
    if (question.typed) element("code", line, {}, said);
    else markup("span", line, html);
    line.append(question.answer && " · ");
  }
  markup("span", line, question.answer);
  markup("div", parent, reply + question.why);
  return right;
}

// A question may scroll in under a pointer that is still clicking Next. That is no answer.
function ignoreRepeatedClick(event) {
  if (event.detail > 1) event.stopPropagation();
}

// `onSettled` is told what was said, which is "" for "Just show me".
export function createQuestion(parent, question, onSettled) {
  const node = element("div", parent, {
    class: "hanoi-question",
    role: "group",
    "aria-label": "Predict",
    tabindex: -1,
  });
  markup("div", node, question.prompt);
  markup("div", node, question.warning, { class: "hanoi-edited" });
  const row = element("div", node, { class: "hanoi-choices" });
  const reply = element("div", node, { role: "status" });
  node.addEventListener("click", ignoreRepeatedClick, { capture: true });
  const offer = question.typed ? offerBox : offerChoices;
  offer(row, question.options, settle);
  button(row, "Just show me", () => settle(), { class: "hanoi-show-me" });

  function settle(said = "") {
    // The control that has the focus is about to go.
    if (node.matches(":focus-within")) node.focus({ preventScroll: true });
    row.hidden = true;
    const right = writeReply(reply, question, said);
    if (right !== undefined) node.dataset.answer = right ? "right" : "wrong";
    onSettled(said);
  }

  function reopen() {
    if (node.matches(":focus-within")) node.focus({ preventScroll: true });
    row.hidden = false;
    reply.replaceChildren();
    delete node.dataset.answer;
    for (const box of row.querySelectorAll("input")) box.value = "";
  }

  return { node, reply, reopen, settle, isOpen: () => !row.hidden };
}
