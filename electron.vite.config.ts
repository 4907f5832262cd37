import { cpSync, globSync } from 'node:fs';
import { join } from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { CONTENT_POLICY } from './src/shared/content-policy.ts';
import { PROGRAMS } from './src/shared/programs.ts';

const contentPolicy: Plugin = {
  name: 'content-policy',
  // The development server needs inline scripts.
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_POLICY } },
  ],
};

/** Other programs load the hooks, and the planner's guides are read as text, so they stay files of their own. */
const copyAssets: Plugin = {
  name: 'copy-assets',
  writeBundle({ dir = '' }) {
    for (const path of globSync(['main/languages/*/hooks', 'check-kinds/*/planner.md'], { cwd: 'src' }))
      cpSync(join('src', path), join(dir, 'assets', path), { recursive: true });
  },
};

const license = { fileName: 'licences.md' };

export default defineConfig({
  // What is in `devDependencies` is bundled, which loads sooner. `dependencies` has the libraries with binaries or files of their own.
  main: {
    plugins: [copyAssets],
    build: {
      license,
      rolldownOptions: { input: PROGRAMS },
    },
  },
  preload: {
    build: {
      // A sandboxed preload cannot be a module.
      rolldownOptions: { input: 'src/preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: { plugins: [react(), tailwindcss(), contentPolicy], build: { license, minify: true } },
});
