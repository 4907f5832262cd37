export { languageOf, parseSource } from '../../languages/parse.ts';
export * from '../../languages/syntax.ts';
