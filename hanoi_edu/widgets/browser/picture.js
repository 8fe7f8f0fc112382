// A scene's SVG, and the tracks that change its marks from step to step.

const SHORTEST_TRIP = 100; // milliseconds; anything quicker is a flicker

function valueAt(steps, values, step) {
  let low = 0;
  let high = steps.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (steps[middle] <= step) low = middle;
    else high = middle - 1;
  }
  return values[low];
}

const placedAt = ([x, y]) => `translate(${x}px, ${y}px)`;

const APPLY = {
  at(mark, point) {
    mark.style.transform = placedAt(point);
  },
  shown(mark, shown) {
    mark.style.display = shown ? "" : "none";
  },
  text(mark, text) {
    mark.querySelector("text").textContent = text;
  },
  shape(mark, points) {
    mark.querySelector("path").setAttribute("d", points.length ? `M${points.join("L")}` : "");
  },
  look(mark, [shape, ink]) {
    mark.querySelector("path")?.setAttribute("style", shape);
    mark.querySelector("text")?.style.setProperty("fill", ink);
  },
};

export function drawPicture(node, scene) {
  const viewBox = `0 0 ${scene.size.join(" ")}`;
  node.innerHTML = `<svg viewBox="${viewBox}" aria-hidden="true">${scene.svg}</svg>`;
  const marks = node.querySelectorAll("[data-mark]");
  for (const [number, step] of scene.links) marks[number].dataset.link = step;
  const said = scene.said.map((list) => JSON.parse(list));
  const tracks = scene.tracks.map(([number, field, ...lists]) => {
    const [steps, values] = lists.map((list) => JSON.parse(list));
    return { mark: marks[number], lift: scene.lifts[number], field, steps, values };
  });
  const travellers = tracks.filter(({ field, lift }) => field === "at" && lift !== undefined);

  function travel(track, from, to, duration) {
    track.trip?.cancel();
    if (duration < SHORTEST_TRIP || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const overTheTop = from[0] === to[0] ? [] : [[from[0], track.lift], [to[0], track.lift]];
    track.trip = track.mark.animate(
      [from, ...overTheTop, to].map((point) => ({ transform: placedAt(point) })),
      { duration, easing: "ease-in-out" },
    );
  }

  function show(step, duration) {
    for (const track of tracks) {
      const now = valueAt(track.steps, track.values, step);
      if (!duration) track.trip?.cancel();
      if (now === track.now) continue;
      APPLY[track.field](track.mark, scene.values[now]);
      if (track.field === "at" && track.lift !== undefined && track.now !== undefined) {
        travel(track, scene.values[track.now], scene.values[now], duration);
      }
      track.now = now;
    }
  }

  // The highest of the marks that can travel, in this part of the picture.
  function topMarkIn([left, top, width, height]) {
    const placed = travellers.map(({ mark, now }) => {
      const [x, y] = scene.values[now];
      return { mark, x, y };
    });
    const inside = placed.filter(({ x, y }) => {
      return left <= x && x <= left + width && top <= y && y <= top + height;
    });
    return inside.sort((one, other) => one.y - other.y)[0]?.mark;
  }

  return { show, topMarkIn, saidAt: (step) => scene.values[valueAt(...said, step)] };
}
