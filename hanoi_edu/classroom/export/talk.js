// An exported deck: what the keys do is in deck.js, and this adds buttons, touch and printing.

const SWIPE = 60; // pixels that a finger must travel
const TAP = 10; // pixels that it may slip
const CONTROLS = "a, button, input, select, summary, label, .hanoi-bar, .hanoi-question, footer";

function exportedCells() {
  return [...document.querySelectorAll(".cell")].map((node) => ({
    node,
    type: node.dataset.type,
    source: node.innerHTML,
    code: node.querySelector(".numbered")?.textContent,
  }));
}

// `before` and `after` are the addresses of the neighbouring lessons' decks, if there are any.
function startTalk({ before, after }) {
  const cells = exportedCells();
  const host = {
    cells: () => cells,
    help: [],
    detour(direction, from, to) {
      const address = direction === FORWARD ? after : before && `${before}#end`;
      if (to !== undefined || !address) return undefined;
      return { name: "the next lesson", go: () => location.assign(address) };
    },
    onShow(place) {
      document.activeElement.blur();
      scrollTo(0, 0);
      history.replaceState(null, "", `#${place}`);
    },
    rewind() {
      for (const slider of document.querySelectorAll(".hanoi-sliders input")) {
        slider.value = slider.defaultValue;
        slider.dispatchEvent(new Event("input"));
      }
    },
  };
  const sheets = makeSheets(cells);
  const place = location.hash === "#end" ? Infinity : Number(location.hash.slice(1)) || 0;
  const deck = createDeck(host, place, place === Infinity ? Infinity : 0);
  addButtons(deck);
  followFinger(deck);
  window.addEventListener("beforeprint", () => fitSheets(sheets));
  window.addEventListener("afterprint", () => {
    document.body.classList.remove("hanoi-printing");
    deck.fit();
  });
}

function addButtons(deck) {
  for (const [textContent, ariaLabel, onclick] of [
    ["Skip ›", "Skip the rest of this run", () => deck.leavePart(FORWARD)],
    ["Next ›", "Next step or slide", () => deck.step(FORWARD)],
    ["‹ Back", "Back a step or slide", () => deck.step(BACK)],
  ]) {
    addElement(deck.footer, "button", { textContent, ariaLabel, onclick });
  }
  addElement(deck.footer, "a", { textContent: "Index", href: "index.html" });
}

// A tap is a press of the clicker, backwards in the left third. A swipe leaves a run.
function followFinger(deck) {
  let start;
  document.addEventListener("touchstart", ({ touches, target }) => {
    const isZoomed = visualViewport.scale > 1.05;
    start = touches.length === 1 && !isZoomed && !target.closest(CONTROLS) && touches[0];
  });
  document.addEventListener("touchend", (event) => {
    if (!start) return;
    const [end] = event.changedTouches;
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.hypot(across, down) < TAP) {
      event.preventDefault(); // The click that follows would land on the next slide.
      deck.step(end.clientX < innerWidth / 3 ? BACK : FORWARD);
    } else if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down))) {
      deck.leavePart(across < 0 ? FORWARD : BACK);
    }
  });
}

// A sheet holds one slide's cells. It matters only on paper.
function makeSheets(cells) {
  return slidesOf(cells).map(({ parts }) => {
    const sheet = addElement(document.querySelector("main"), "div", { className: "hanoi-sheet" });
    sheet.append(...nodesOf(parts.flat()));
    return sheet;
  });
}

function fitSheets(sheets) {
  document.body.classList.add("hanoi-printing");
  setUnit(1);
  for (const sheet of sheets) {
    sheet.style.setProperty("--shrink", 1);
    const room = sheet.clientHeight / heightOf([...sheet.children]);
    sheet.style.setProperty("--shrink", Math.min(1, room));
  }
}
