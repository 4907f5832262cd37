export { isShellScript } from '../../languages/shell/scripts.ts';
