// Cards are shown once, so Back or a reload leads to where new ones are made.
import { byId } from "../lib/dom.js";

history.replaceState(null, "", byId("cards").dataset.afterwards);
