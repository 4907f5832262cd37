export const withTip = (cents, percent) => cents + Math.round((cents * percent) / 100);
