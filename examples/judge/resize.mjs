const HELP = 'usage: resize W H S';

const [width, height, side] = process.argv.slice(2).map(Number);
if (side > 0) {
  const scale = side / Math.max(width, height);
  console.log(`${Math.round(width * scale)}x${Math.round(height * scale)}`);
} else {
  console.log(HELP);
}
