export { ruleOnEscapes } from './escapes/rule.ts';
