// Files that the bundler imports as text.

/** The bundle of styles/index.css. */
declare module "widget-styles" {
  const text: string;
  export default text;
}

/** The bundle of engine/worker.ts. */
declare module "engine-script" {
  const text: string;
  export default text;
}
