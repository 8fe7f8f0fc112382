// The speaker's window. It talks to the deck by messages, so it outlives the page that opened it.

// This runs in the speaker's window, which keeps calling so that each new deck can find it.
function showNotes() {
  const CALL_EVERY = 400; // milliseconds
  const tell = (message) => window.opener?.postMessage({ hanoiNotes: message }, "*");
  let shown;
  document.title = "Speaker's notes";
  document.body.style.cssText = "font: 22px/1.4 system-ui; margin: 1em";
  window.onmessage = ({ source, origin, data }) => {
    const isFromDeck = source === window.opener && origin === window.origin;
    if (isFromDeck && data !== shown) document.body.innerHTML = shown = data;
  };
  window.onkeydown = ({ key, ctrlKey, altKey, metaKey }) => {
    if (!ctrlKey && !altKey && !metaKey) tell({ key });
  };
  clearInterval(window.calling);
  window.calling = setInterval(() => tell({}), CALL_EVERY);
  tell({});
}

export function openNotes() {
  const popup = window.open("", "hanoi-notes", "width=640,height=520");
  popup?.focus();
  try {
    const script = popup.document.createElement("script");
    script.textContent = `(${showNotes})()`;
    popup.document.head.append(script);
  } catch {
    // An earlier page opened it, and it is calling already.
  }
}

function paragraph(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}

// The window has no MathJax, so a formula goes there as the MathML that is kept for screen readers.
function proseOf({ node }) {
  const copy = (node.querySelector(".jp-RenderedMarkdown") ?? node).cloneNode(true);
  for (const formula of copy.querySelectorAll("mjx-container")) {
    formula.replaceWith(formula.querySelector("math") ?? "");
  }
  for (const anchor of copy.querySelectorAll(".jp-InternalAnchorLink")) anchor.remove();
  for (const link of copy.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  return copy;
}

function cuesOf(slide) {
  const text = slide?.parts.flat().map((cell) => cell.source) ?? [];
  return [...text.join("\n").matchAll(/<!--\s*Speaker:(.*?)-->/gis)].map(([, cue]) => cue.trim());
}

function announce(slide) {
  const [cell] = slide.parts[0];
  const line = paragraph("Next: ");
  if (cell.code) line.append(cell.code.trim().split("\n")[0]);
  else line.append(...(proseOf(cell).querySelector("h1, h2, h3, h4, p, li")?.childNodes ?? []));
  return line;
}

// `next` is the slide that the clicker goes to, or the words for it if it is not in this deck.
export function notesFor(slides, number, next) {
  const slide = slides[number];
  // A picture's cue is on the slide that leads up to it.
  const isPicture = slide.parts[0][0].code && cuesOf(slide).length === 0;
  const cues = cuesOf(isPicture ? slides[number - 1] : slide);
  const parts = [
    paragraph(`Slide ${number + 1} of ${slides.length}`),
    ...cues.map((cue) => paragraph(`▶ ${cue}`)),
    ...slide.notes.map((cell) => (cell.code ? paragraph(cell.code) : proseOf(cell))),
    typeof next === "string" ? paragraph(`Next: ${next}`) : announce(next),
  ];
  return parts.map((part) => part.outerHTML).join("");
}

// Returns a function that sends the window the present notes.
export function serveNotes(currentNotes, onKey, signal) {
  let speaker;
  const send = () => speaker?.postMessage(currentNotes(), "*");
  function onMessage({ source, data }) {
    if (!data?.hanoiNotes || source?.opener !== window) return;
    speaker = source;
    if (data.hanoiNotes.key) onKey(data.hanoiNotes.key);
    send();
  }
  window.addEventListener("message", onMessage, { signal });
  return send;
}
