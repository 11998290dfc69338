// Names the tick nearest the pointer, since most are too thin to hit.
for (const figure of document.querySelectorAll(".ranks")) {
  const svg = figure.querySelector("svg");
  const ticks = [...svg.children];
  const ranks = ticks.map((tick) => parseInt(tick.getAttribute("d").slice(1)));
  const marker = svg.appendChild(ticks[0].cloneNode());
  let current = -1;
  const show = (index) => {
    current = Math.max(0, Math.min(ticks.length - 1, index));
    marker.setAttribute("d", ticks[current].getAttribute("d"));
    marker.setAttribute("class", "marker");
    figure.querySelector("output").textContent = ticks[current].textContent;
  };
  const point = (event) => {
    const box = svg.getBoundingClientRect();
    const rank = 0.5 + ((event.clientX - box.left) / box.width) * svg.viewBox.baseVal.width;
    const distance = (index) => Math.abs(ranks[index] - rank);
    show(ranks.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), 0));
  };
  figure.addEventListener("pointermove", point);
  figure.addEventListener("pointerdown", point);
  svg.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) show(current + step);
  });
}
