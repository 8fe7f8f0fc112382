// A question that keeps the .hanoi-outcome beside it out of sight until it is settled.

import { button } from "./dom.js";
import { createQuestion } from "./question.js";

// `remember` is told of each answer, and of `undefined` when the reader wants to try again.
export function createPrediction(parent, packed, remember = () => {}) {
  const question = createQuestion(parent, packed, reveal);
  const { node } = question;
  const prediction = () => node.closest(".hanoi-prediction");
  node.toggleAttribute("data-hanoi-steps");

  function reveal(said) {
    button(question.reply.firstChild, "Try again", tryAgain, { class: "hanoi-again" });
    prediction().toggleAttribute("data-revealed", true);
    if (node.matches(":focus")) prediction().scrollIntoView({ block: "nearest" });
    remember(said);
  }

  function fold() {
    question.reopen();
    prediction().toggleAttribute("data-revealed", false);
  }

  function tryAgain() {
    remember(undefined);
    fold();
  }

  node.addEventListener("hanoi-reset", fold);
  node.addEventListener("hanoi-step", (event) => {
    const forward = event.detail > 0;
    if (forward !== question.isOpen()) return;
    event.preventDefault();
    if (forward) question.settle();
    else fold();
  });
  return question;
}
