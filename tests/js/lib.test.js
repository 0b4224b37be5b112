import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { loadModule } from "../../static/js/lib/load.js";
import { DOUBLE_TAP_MS } from "../../static/js/lib/time.js";

test("a module that failed is tried again at a new address, and then runs only once", async () => {
  const folder = mkdtempSync(join(tmpdir(), "modules-"));
  const file = join(folder, "late.mjs");
  const { href } = pathToFileURL(file);
  try {
    assert.equal(await loadModule(href), undefined);
    writeFileSync(file, "export const { url } = import.meta;");
    const [first, second] = await Promise.all([loadModule(href), loadModule(href)]);
    assert.ok(first.url.endsWith("late.mjs?try=1"));
    assert.equal(await loadModule(`${href}.missing`), undefined);
    assert.equal(second, first);
    assert.equal(await loadModule(href), first);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("the script that can import nothing agrees on the length of a double tap", () => {
  const source = readFileSync(new URL("../../static/js/last-tap.js", import.meta.url), "utf8");
  assert.ok(source.includes(`DOUBLE_TAP_MS = ${DOUBLE_TAP_MS};`));
});
