// Where a live talk goes next: along the lecture plan, or else through the folder's notebooks.

import { slidesOf } from "./slides.js";

const settings = JSON.parse(document.getElementById("jupyter-config-data").textContent);
// Stretches, as classroom/plans.py makes them. A lesson outside the plan is one whole stretch.
export const plan = settings.hanoiPlan ?? [];
export const wholeLesson = (lesson) => ({ lesson, start: null, last: null });

export function headingOf(slide) {
  const prose = slide.parts.flat().filter((cell) => !cell.code).map((cell) => cell.source);
  return prose.join("\n").replace(/```.*?```/gs, "").match(/^#+ .*\S/m)?.[0];
}

// The places of a stretch's first cell and of the first cell after it. They are looked up afresh
// each time, since the speaker may have added a slide.
export function placesOf({ start, last }, slides) {
  const headed = slides.filter(headingOf);
  const first = headed.find((slide) => headingOf(slide) === start);
  const after = headed.find((_, place) => place > 0 && headingOf(headed[place - 1]) === last);
  return [first?.first ?? 0, after?.first ?? Infinity];
}

// The slides of a lesson that is not open.
export async function storedSlides(path, contents) {
  const { cells } = (await contents.get(path)).content;
  const plain = ({ cell_type, source, metadata }) => {
    return { type: metadata.slideshow?.slide_type, source, code: cell_type === "code" };
  };
  return slidesOf(cells.map(plain));
}

// The nearest notebook with slides, before or after this one in its folder.
export async function neighbourOf(path, direction, contents) {
  const listing = await contents.get(path.split("/").slice(0, -1).join("/"));
  const notebooks = listing.content.filter((file) => file.type === "notebook");
  const paths = notebooks.map((file) => file.path).sort();
  if (direction < 0) paths.reverse();
  const startsSlide = (cell) => cell.metadata.slideshow?.slide_type === "slide";
  for (const other of paths.slice(paths.indexOf(path) + 1)) {
    const file = await contents.get(other).catch(console.warn);
    if (file?.content.cells.some(startsSlide)) return other;
  }
  return undefined;
}
