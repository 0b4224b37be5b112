// The chart under the board, as a slider: a tap or a drag goes to that moment of the game.
import { byId } from "../lib/dom.js";

/** @import {GameStop} from "./types.js" */

/** The width of the chart's view box. */
const CHART_WIDTH = 1000;
/** A tap this near a mistake's dot means the mistake, which may have lasted less than a pixel. */
const SNAP_PX = 10;
const DRAG_PX = 6;

export class Timeline {
  #element = byId("timeline");
  #stops;
  #endMs;

  /**
   * @param {GameStop[]} stops
   * @param {(index: number) => void} onChoose
   */
  constructor(stops, onChoose) {
    this.#stops = stops;
    this.#endMs = stops[stops.length - 1].ms;
    // A finger that comes down here may mean to scroll, so nothing is chosen until it slides or lifts.
    let downX = 0;
    let isDrag = false;
    this.#element.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.#element.setPointerCapture(event.pointerId);
      downX = event.clientX;
      isDrag = false;
    });
    this.#element.addEventListener("pointermove", (event) => {
      if (!this.#element.hasPointerCapture(event.pointerId)) return;
      isDrag ||= Math.abs(event.clientX - downX) > DRAG_PX;
      if (isDrag) onChoose(this.#indexAt(event.clientX, SNAP_PX / 2));
    });
    this.#element.addEventListener("pointerup", (event) => {
      if (!event.button && !isDrag) onChoose(this.#indexAt(event.clientX, SNAP_PX));
    });
  }

  /** @param {GameStop} stop */
  pointAt(stop) {
    const x = (CHART_WIDTH * stop.ms) / Math.max(this.#endMs, 1);
    byId("cursor").setAttribute("transform", `translate(${x})`);
    this.#element.setAttribute("aria-valuenow", `${stop.ms}`);
    this.#element.setAttribute("aria-valuetext", `${stop.when}, ${stop.title}`);
  }

  /**
   * The mistake whose dot is near that place, or else the last stop that had come by then.
   * @param {number} clientX
   * @param {number} snapPx
   */
  #indexAt(clientX, snapPx) {
    const chart = /** @type {Element} */ (this.#element.firstElementChild).getBoundingClientRect();
    const msPerPx = this.#endMs / chart.width;
    const ms = (clientX - chart.left) * msPerPx;
    /** @param {GameStop} stop */
    const distance = (stop) => Math.abs(stop.ms - ms);
    const [nearest] = this.#stops
      .filter((stop) => stop.id?.startsWith("mistake") && distance(stop) <= snapPx * msPerPx)
      .sort((one, other) => distance(one) - distance(other));
    if (nearest) return this.#stops.indexOf(nearest);
    return Math.max(0, this.#stops.filter((stop) => stop.ms <= ms).length - 1);
  }
}
