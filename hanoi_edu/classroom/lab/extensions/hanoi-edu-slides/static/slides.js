// Groups cells into slides, and sizes a slide to the screen.

const DESIGN = { width: 1280, height: 720 }; // the screen on which --hanoi-unit is one pixel
const SMALLEST_UNIT = 0.65; // Any smaller and the text could not be read, so the slide scrolls.
const SHRINKING_ROUNDS = 4; // Not everything on a slide shrinks, so one round may not be enough.

// A slide is a list of parts that appear one after another, and a part is a list of cells.
export function slidesOf(cells) {
  const slides = [];
  cells.forEach((cell, index) => {
    if (cell.type === "skip") return;
    if (cell.type === "notes") return slides.at(-1)?.notes.push(cell);
    if (cell.type === "slide" || cell.type === "subslide" || slides.length === 0) {
      slides.push({ first: index, parts: [[]], notes: [] });
    } else if (cell.type === "fragment") {
      slides.at(-1).parts.push([]);
    }
    slides.at(-1).parts.at(-1).push({ ...cell, index });
  });
  return slides;
}

// The last code on these slides to define a function that the question names.
export function codeAskedAbout(question, slides) {
  const asked = [...question.firstChild.querySelectorAll("code")];
  const names = asked.flatMap((code) => code.textContent.split(/\W+/));
  const defines = ({ code }) => code && names.some((name) => code.includes(`def ${name}(`));
  return slides.flatMap(({ parts }) => parts.flat()).findLast(defines);
}

export function heightOf(nodes) {
  return nodes.at(-1).getBoundingClientRect().bottom - nodes[0].getBoundingClientRect().top;
}

export function setUnit(pixels) {
  document.body.style.setProperty("--hanoi-unit", `${pixels}px`);
}

// A slide grows with the screen. If it is too tall, it first drops what it can spare, then shrinks.
export function fitToScreen(nodes) {
  let unit = Math.min(innerWidth / DESIGN.width, innerHeight / DESIGN.height);
  setUnit(Math.max(unit, SMALLEST_UNIT));
  document.body.classList.remove("hanoi-crowded");
  if (unit >= SMALLEST_UNIT && heightOf(nodes) > innerHeight) {
    document.body.classList.add("hanoi-crowded");
  }
  for (let round = 0; round < SHRINKING_ROUNDS && heightOf(nodes) > innerHeight; round++) {
    unit *= (0.99 * innerHeight) / heightOf(nodes);
    setUnit(Math.max(unit, SMALLEST_UNIT));
  }
}
