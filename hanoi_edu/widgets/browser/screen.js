// Where a player shows its picture, and says it to a screen reader.

import { element } from "./dom.js";
import { drawPicture } from "./picture.js";

export function createScreen(root, onLink) {
  const frame = element("div", root, { class: "hanoi-window", tabindex: 0, role: "group" });
  const stage = element("div", frame, { class: "hanoi-stage" });
  const image = element("div", stage, { role: "img" });
  const voice = element("div", root, {
    class: "hanoi-voice",
    "aria-live": "polite",
    "aria-atomic": "true",
  });
  let scene, picture;
  let tallest = 0;

  image.onclick = ({ target }) => {
    const mark = target.closest("[data-link]");
    if (mark) onLink(Number(mark.dataset.link));
  };

  function load(next) {
    scene = next;
    picture = drawPicture(image, scene);
    const [width, height] = scene.size;
    if (!scene.narrow) {
      tallest = Math.max(tallest, height); // A slide keeps room for it as a slider moves.
      root.style.setProperty("--hanoi-tallest", tallest);
    }
    root.style.setProperty("--hanoi-scene-width", width);
    root.classList.toggle("hanoi-narrow", scene.narrow);
    frame.setAttribute("aria-label", scene.alt);
    return picture;
  }

  function show(step, duration, { aloud }) {
    const said = picture.saidAt(step);
    picture.show(step, duration);
    image.setAttribute("aria-label", `${scene.alt} ${said}`);
    if (aloud && voice.textContent !== said) voice.textContent = said;
  }

  function clear() {
    image.replaceChildren();
    scene = picture = undefined;
  }

  return { stage, load, show, clear };
}
