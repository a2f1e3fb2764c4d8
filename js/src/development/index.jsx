// Before Vite 8, the development server moves a package's .js files into a cache, and leaves its binary behind.
// It serves an entry with this extension, and all that it imports, from where they are.
export * from "../index.js";
