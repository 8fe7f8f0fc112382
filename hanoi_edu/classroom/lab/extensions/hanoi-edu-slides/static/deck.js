// Turns cells with slide types into a talk. JupyterLab and the exported slides both use it.

import { listenForKeys } from "./keys.js";
import { notesFor, openNotes, serveNotes } from "./notes.js";
import { codeAskedAbout, fitToScreen, heightOf, slidesOf } from "./slides.js";

const [FORWARD, BACK] = [1, -1];
const HELP = "PageDown next · PageUp back · “.” leave a run · N notes";
const PREDICTION = ".hanoi-question[data-hanoi-steps]";

const nodesOf = (cells) => cells.map((cell) => cell.node);
const within = (cells, kind) => cells.flatMap(({ node }) => [...node.querySelectorAll(kind)]);
const steppers = (cells) => within(cells, "[data-hanoi-steps]");
const takes = (node, event) => !node.dispatchEvent(event);

export function addElement(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// The host is JupyterLab or an exported page. Places are indexes into its cells. It gives:
//   cells()       each cell's node, slide type, source, and code if it is a code cell
//   detour(direction, from, to)   where the talk goes in place of slide `to`, which is undefined
//                 past either end: nothing, or { name, go() }
//   rewind()      puts the sliders and games back as they began
//   numberOf(place)   the counter's [number, total], if it is not the slide's own
//   onShow(place), and keys, keysWhileTyping and help of its own
// The deck opens on the slide that holds the cell `first`.
export function createDeck(host, first, firstPart = 0) {
  const life = new AbortController();
  const footer = addElement(document.body, "footer", { className: "hanoi-deck" });
  const status = addElement(footer, "div", { className: "hanoi-status", role: "status" });
  const counter = addElement(footer, "div", { className: "hanoi-footer" });
  const growth = new ResizeObserver(() => requestAnimationFrame(fit));
  let slides = slidesOf(host.cells());
  let slide = Math.max(0, slides.findLastIndex((each) => each.first <= first));
  let part = firstPart;
  let message = "";
  let recalled, pinned;

  const visibleCells = () => slides[slide].parts.slice(0, part + 1).flat();
  const detour = (way) => host.detour(way, slides[slide].first, slides[slide + way]?.first);

  function fit() {
    if (life.signal.aborted) return;
    const nodes = nodesOf(slides[slide].parts.flat());
    if (pinned) return fitToScreen([pinned, ...nodes]);
    recalled?.classList.remove("hanoi-recalled");
    fitToScreen(nodes);
    recallCode(nodes);
  }

  function askedAbout(where = "") {
    const [question] = within(visibleCells(), `${where} ${PREDICTION}`);
    return question && codeAskedAbout(question, slides.slice(0, slide + 1))?.node;
  }

  // Nobody can predict what a function does unless they can see it. It shows if there is room.
  function recallCode(nodes) {
    recalled = askedAbout(".hanoi-prediction:not([data-revealed])");
    if (!recalled || nodes.includes(recalled)) return;
    recalled.classList.add("hanoi-recalled");
    if (heightOf([recalled, ...nodes]) > innerHeight) recalled.classList.remove("hanoi-recalled");
  }

  // Keeps an earlier slide's cell on this one, room or no room, until it is called with nothing.
  function pin(node) {
    if (node === pinned) return;
    pinned = node;
    if (node) recalled = node;
    node?.classList.add("hanoi-recalled");
    fit();
  }

  function show(toSlide, toPart) {
    if (toSlide <= 0 && slide > 0) host.rewind();
    slides = slidesOf(host.cells());
    slide = Math.max(0, Math.min(toSlide, slides.length - 1));
    part = Math.min(toPart, slides[slide].parts.length - 1);
    const [all, visible] = [nodesOf(slides[slide].parts.flat()), nodesOf(visibleCells())];
    for (const { node } of host.cells()) {
      node.classList.toggle("hanoi-on-slide", visible.includes(node));
      node.classList.toggle("hanoi-to-come", all.includes(node) && !visible.includes(node));
    }
    growth.disconnect();
    for (const node of all) growth.observe(node);
    host.onShow(visibleCells().at(-1).index);
    writeFooter();
    fit();
    sendNotes();
  }

  function writeFooter() {
    const last = slide === slides.length - 1 && part === slides[slide].parts.length - 1;
    const [number, total] = host.numberOf?.(slides[slide].first) ?? [slide + 1, slides.length];
    counter.textContent = `${number} / ${total}`;
    Object.assign(counter.dataset, { slide, part, last });
    status.textContent = message || (slide === 0 ? [HELP, ...host.help].join(" · ") : "");
    status.classList.toggle("hanoi-help", !message);
  }

  // Whatever a rehearsal did, what the hall is about to see starts from its beginning.
  function showAfresh(toSlide, toPart = 0) {
    show(toSlide, toPart);
    for (const node of steppers(slides[slide].parts.slice(part).flat())) {
      node.dispatchEvent(new Event("hanoi-reset"));
    }
  }

  function step(direction) {
    const cells = slides[slide].parts[part];
    // The press would skip a picture that is about to arrive.
    if (direction === FORWARD && within(cells, ".hanoi-stale").length > 0) return;
    const inOrder = direction === FORWARD ? steppers(cells) : steppers(cells).reverse();
    const press = () => new CustomEvent("hanoi-step", { detail: direction, cancelable: true });
    if (!inOrder.some((node) => takes(node, press()))) leavePart(direction);
  }

  function leavePart(direction) {
    const move = direction === FORWARD ? showAfresh : show;
    if (slides[slide].parts[part + direction]) return move(slide, part + direction);
    const elsewhere = detour(direction);
    if (elsewhere) return elsewhere.go();
    if (slides[slide + direction]) move(slide + direction, direction === FORWARD ? 0 : Infinity);
  }

  // The player in focus comes first. Only it may have a digit, which otherwise names a slide.
  function offerToPlayer(key) {
    const others = /\d/.test(key) ? [] : within(visibleCells(), ".hanoi-player").reverse();
    const players = [document.activeElement.closest(".hanoi-player"), ...others];
    const press = () => new KeyboardEvent("keydown", { key, cancelable: true });
    return players.some((player) => player && takes(player, press()));
  }

  const [forward, back] = [() => step(FORWARD), () => step(BACK)];
  const pressKey = listenForKeys(
    {
      always: { PageDown: forward, PageUp: back, ...host.keysWhileTyping },
      otherwise: {
        ArrowRight: forward,
        ArrowDown: forward,
        ArrowLeft: back,
        ArrowUp: back,
        ".": () => leavePart(FORWARD),
        ",": () => leavePart(BACK),
        Home: () => showAfresh(0),
        End: () => showAfresh(Infinity),
        n: openNotes,
        N: openNotes,
        ...host.keys,
      },
      jumpTo: (number) => showAfresh(number - 1),
      offerToPlayer,
    },
    life.signal,
  );
  const next = () => detour(FORWARD)?.name ?? slides[slide + 1] ?? "the end";
  const sendNotes = serveNotes(() => notesFor(slides, slide, next()), pressKey, life.signal);

  window.addEventListener("resize", fit, { signal: life.signal });
  document.body.classList.add("hanoi-presenting");
  for (const node of within(host.cells(), PREDICTION)) node.dispatchEvent(new Event("hanoi-reset"));
  show(slide, part);
  return {
    footer,
    step,
    leavePart,
    fit,
    askedAbout,
    pin,
    say(text) {
      message = text;
      writeFooter();
    },
    close() {
      life.abort();
      growth.disconnect();
      footer.remove();
      recalled?.classList.remove("hanoi-recalled");
      for (const { node } of host.cells()) node.classList.remove("hanoi-on-slide", "hanoi-to-come");
      document.body.classList.remove("hanoi-presenting");
    },
  };
}
