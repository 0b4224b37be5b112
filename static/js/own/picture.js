// A picture's way in and out: taking it from the player, shrinking it, and showing it straightened.
import { byId, element, setShown } from "../lib/dom.js";

/** The reader looks at no more than this, and a phone's whole photo is slow to send. */
const LONGEST_SIDE = 1200;
const QUALITY = 0.9;

const page = byId("entering");
const input = /** @type {HTMLInputElement} */ (byId("file"));
const view = byId("picture");
const frame = byId("frame");

export const MAX_BYTES = Number(input.dataset.maxBytes);

/** @param {(file: File) => void} take Is given a file that was chosen, pasted or dropped. */
export function onPicture(take) {
  input.addEventListener("change", () => {
    if (input.files?.length) take(input.files[0]);
    // Or choosing the same file again would be no change.
    input.value = "";
  });
  document.addEventListener("paste", (event) => {
    const data = event.clipboardData;
    // A spreadsheet's cells are copied as text and as a picture, and the text is exact.
    if (!data?.files.length || /\d\t|\t\d/.test(data.getData("text"))) return;
    event.preventDefault();
    take(data.files[0]);
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    page.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => page.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    page.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}

/**
 * A small JPEG. What the browser cannot decode stays as it is, for the server to read or refuse.
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function shrink(file) {
  const image = element("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
    const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
    const canvas = element("canvas", { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    // In a JPEG, what was transparent would be as black as the digits.
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, width, height);
    return await new Promise((done) => {
      canvas.toBlob((small) => done(small ?? file), "image/jpeg", QUALITY);
    });
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** @param {string} url The empty one takes the picture away. */
export function showPicture(url) {
  if (url) byId("photo").setAttribute("src", url);
  else byId("photo").removeAttribute("src");
  setShown(view, url);
  page.classList.toggle("comparing", Boolean(url));
}

/**
 * Frames a cell of the picture. A phone shows only some rows, so this one comes to their middle.
 * @param {number} cell
 */
export function frameCell(cell) {
  if (view.hidden) return;
  frame.style.setProperty("--row", `${Math.floor(cell / 9)}`);
  frame.style.setProperty("--column", `${cell % 9}`);
  view.scrollTop = frame.offsetTop - (view.clientHeight - frame.offsetHeight) / 2;
}
