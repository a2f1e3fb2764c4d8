// Times the built widget in Chromium, on its stand-alone page, with inputs of three sizes.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { builtFile, launch, serve } from "../test/support/browser.mjs";
import { pathsOf, robotsOf, SIZES, type Size, sitemapOf } from "./sites.js";
import { median, numbered, printColumns, saved } from "./support.js";

const browser = await launch();
let binaryHeld: Promise<void> | undefined;
const server = await serve(async (path) => {
  if (path.endsWith(".wasm")) await binaryHeld;
  return builtFile(path);
});

async function open(): Promise<Page> {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.goto(server.origin);
  return page;
}

// CSS selectors, because a search by role or text would itself be a long task.
const shown = (page: Page, selector: string) => page.locator(selector).first().waitFor();

async function startUp(): Promise<void> {
  const size = gzipSync((await builtFile("widget.js")).body ?? "").length / 1000;
  console.log(`widget.js is ${size.toFixed(1)} KB gzipped.`);

  let release = () => {};
  binaryHeld = new Promise((resolve) => {
    release = resolve;
  });
  const page = await open();
  await shown(page, ".card");
  const shownAt = await page.evaluate(() => performance.now());
  await page.getByRole("button", { name: "Block AI crawlers" }).click();
  assert.ok(
    await page.locator("[name=purpose-ai-training]").last().isChecked(),
    "the form must work without the binary",
  );
  console.log(`With the binary held back, the form is usable after ${shownAt.toFixed(0)} ms.`);
  const releasedAt = performance.now();
  release();
  await shown(page, ".output .cm-line");
  console.log(`The first file comes ${(performance.now() - releasedAt).toFixed(0)} ms after the binary.`);
  await page.close();
}

/** The median time from a key's event to the file that it leads to. */
async function keystroke(page: Page): Promise<number> {
  await page.locator("#disallow").press("ControlOrMeta+End");
  await page.keyboard.insertText("\n/a");
  await page.waitForTimeout(1000);
  const times: number[] = [];
  for (const key of "-path-that-someone-types/and-goes-on") {
    const watch = await page.evaluateHandle(() => ({
      took: new Promise<number>((resolve) => {
        const once = { once: true, capture: true };
        addEventListener(
          "keydown",
          ({ timeStamp }) => {
            // The render comes first, as it is a microtask.
            addEventListener("change", () => setTimeout(() => resolve(performance.now() - timeStamp)), once);
          },
          once,
        );
      }),
    }));
    await page.keyboard.press(key);
    times.push(await watch.evaluate(({ took }) => took));
    await page.waitForTimeout(50);
  }
  return median(times);
}

interface TraceEvent {
  name: string;
  tid: number;
  /** The thread's own time, in microseconds. */
  tdur?: number;
  args: { name?: string };
}

/** CPU time, which other load changes far less than it does a wait: that of all threads, and the page's longest task. */
async function costOf(page: Page, work: () => Promise<unknown>): Promise<string> {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await work();
  await page.waitForTimeout(600); // for the page to save its work
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const tasksOn = (thread: string) => {
    const ids = events.filter(({ args }) => args.name === thread).map(({ tid }) => tid);
    return events.filter(({ name, tid }) => name === "RunTask" && ids.includes(tid)).map(({ tdur = 0 }) => tdur / 1000);
  };
  const [own, engine] = [tasksOn("CrRendererMain"), tasksOn("DedicatedWorker thread")];
  assert.ok(own.length > 0, "the trace has no tasks");
  return `${[...own, ...engine].reduce((sum, ms) => sum + ms).toFixed(0)} (${Math.max(...own).toFixed(0)})`;
}

/** Ten requests for each path, over a year, from a crawler for each hundred paths. */
function logOf(paths: string[]): string {
  const line = (path: string, n: number) => {
    const time = new Date(Date.UTC(2026, 0, 1) + (n / paths.length) * 365 * 86_400_000).toISOString();
    return numbered(10, (k) => {
      const header = k === 0 ? "Googlebot/2.1" : `ExampleBot${(n * 9 + k) % (paths.length / 100)}/1.0`;
      return `192.0.2.1 - - [${time}] "GET ${path} HTTP/1.1" 200 9000 "-" "${header}"\n`;
    });
  };
  return paths.flatMap(line).join("");
}

async function measure({ policy, fileBytes, urls: count }: Size) {
  const page = await open();
  const file = robotsOf(fileBytes);
  const urls = pathsOf(count).map((path) => `https://example.com${path}`);
  // By path: given a buffer, Playwright would decode it in a long task of its own.
  const openFile = (name: string, text: string) => page.locator("[type=file]").setInputFiles(saved(name, text));
  const paste = async (selector: string, text: string) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.locator(selector).press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+v");
  };
  await shown(page, ".output .cm-line");
  const costs: Record<string, number | string> = {
    rules: Number(policy.disallow?.length),
    KiB: fileBytes >> 10,
    URLs: count,
  };
  const step = async (name: string, act: () => Promise<unknown>, ...results: string[]) => {
    costs[name] = await costOf(page, async () => {
      await act();
      for (const selector of results) await shown(page, selector);
    });
  };
  const [reviewed, tested] = [".findings[aria-busy=false]", ".results[aria-busy=false]"];
  const editor = page.locator("crawlrules-editor");

  const load = () => editor.evaluate((e, json) => e.setAttribute("policy", json), JSON.stringify(policy));
  await step("take a policy", load, ".output .good");
  costs["keystroke to updated output, median wall time"] = await keystroke(page);
  await step("type a letter in it", () => page.keyboard.press("x"), ".output .good");
  await step("switch a purpose", () => page.locator("[name=purpose-seo]").last().check(), ".output .good");

  await page.click("#reset");
  await page.click("#tab-check");
  await step("open a file", () => openFile("robots.txt", file), reviewed);
  await step("paste another", () => paste("#file", robotsOf(fileBytes)), reviewed);
  await step("type a letter in the file", () => page.keyboard.press("#"), reviewed);
  await step("apply its safe fixes", () => page.click(".pane-foot .button"), ".notice", reviewed);

  await page.click("#tab-test");
  await step("open a sitemap", () => openFile("sitemap.xml", sitemapOf(urls)), ".pager");
  await step("paste a list", () => paste("#urls", urls.toReversed().join("\n")), tested);
  await step("type a letter in the list", () => page.keyboard.press("x"), tested);
  await step("choose a cell", () => page.click("#cell-3-1"), ".verdict.chosen");
  await step("filter the grid", () => page.locator(".results [type=search]").fill("-9"), tested);

  await step("download the results", () => page.click(".results .icon-download"), ".notice");

  await page.click("#tab-check");
  await step(
    "import the file",
    () => page.click(".pane-foot .primary"),
    ".notice",
    ".changes[aria-busy=false], .output.stale",
  );
  await step("show it to take away", () => page.click("#tab-take"), ".take .cm-line, .take .icon-error");
  await step("undo the import", () => page.click(".file-bar .icon-undo"), ".take .cm-line");
  await step("show the file in the form", () => page.click("#tab-build"), ".form:not([inert])");

  await page.click("#reset");
  await load();
  await page.click("#tab-traffic");
  const judged = "#saving[aria-busy=false]:not(:has(progress, .warning))";
  await step("open a log", () => openFile("access.log", logOf(pathsOf(count))), judged);
  await step("switch a crawler in it", () => page.locator("#log-crawlers .block input").last().click(), judged);
  await step("find a crawler in it", () => page.locator("#log-crawlers [type=search]").fill("bot9"), judged);
  await page.close();
  return costs;
}

try {
  await startUp();
  const columns: Record<string, Record<string, number | string>> = {};
  for (const size of SIZES) columns[size.name] = await measure(size);
  console.log("Milliseconds of CPU, with the page's longest task in brackets.");
  printColumns(columns);
} finally {
  await browser.close();
  server.close();
}
