export { listTestChanges } from './test-changes/edits.ts';
