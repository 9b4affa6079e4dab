// Functions that run in the page. Each is sent there as text, so it can use nothing outside itself.

/**
 * @typedef {{ path: string, id?: string, rect: number[], color: number[], background: number[],
 *   border: number[] }} Box
 */

/**
 * Every element that has a box, in document order. An inline SVG counts as one element.
 * @returns {Box[]}
 */
export function inspect() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");

  /**
   * Computed colours keep their own space, such as `oklch()`; the canvas converts them.
   * @param {string} color
   * @returns {number[]}
   */
  function srgb(color) {
    if (!canvas) throw new Error("there is no canvas");
    canvas.fillStyle = `color(from ${color} srgb r g b / alpha)`;
    const parts = /^color\(srgb (\S+) (\S+) (\S+)(?: \/ (\S+))?\)$/.exec(canvas.fillStyle);
    if (!parts) throw new Error(`${color} was converted to ${canvas.fillStyle}`);
    const channels = parts.slice(1, 4).map((part) => Math.min(Math.max(Number(part), 0), 1));
    return [...channels.map((channel) => Math.round(channel * 255)), Number(parts[4] ?? 1)];
  }

  /**
   * @param {Element} element
   * @param {string} path
   * @returns {Box[]}
   */
  function boxes(element, path) {
    const children = element instanceof SVGElement ? [] : [...element.children];
    const inner = children.flatMap((child, i) => boxes(child, `${path}>${child.localName}:${i}`));
    if (!element.checkVisibility()) return inner;
    const { x, y, width, height } = element.getBoundingClientRect();
    const style = getComputedStyle(element);
    const box = {
      path,
      id: element.id || undefined,
      rect: [x, y, width, height],
      color: srgb(style.color),
      background: srgb(style.backgroundColor),
      border: srgb(style.borderTopColor),
    };
    return [box, ...inner];
  }

  return boxes(document.body, "body");
}

/**
 * @param {number} ms
 * @returns {void}
 */
export function advanceAnimations(ms) {
  for (const animation of document.getAnimations()) {
    if (animation.playState === "running") {
      animation.currentTime = Number(animation.currentTime) + ms;
    }
  }
}

/**
 * Resolves once a frame has been drawn, and so has started the transitions that were due.
 * @returns {Promise<void>}
 */
export function nextFrame() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
