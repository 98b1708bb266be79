// node grain.js OUT: draws the grain of the tables as grey tiles, which the styles blend with a colour.
// A browser could draw these filters itself, but would do so again whenever a card uncovers some felt.
import sharp from "sharp";

/** Seamless noise about a middle grey, blended over the layers before it. */
function noise(frequency, octaves, contrast, seed) {
  const grey = `${contrast} 0 0 0 ${(1 - contrast) / 2} `.repeat(3);
  return `<feTurbulence type="fractalNoise" stitchTiles="stitch" baseFrequency="${frequency}" numOctaves="${octaves}" seed="${seed}"/>
    <feColorMatrix values="${grey} 0 0 0 0 1"/>`;
}

function tile(name, width, height, quality, layers) {
  const filters = layers.map((layer, n) => `
    <filter id="f${n}" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">${layer}</filter>
    <rect width="100%" height="100%" filter="url(#f${n})" opacity="${1 / (n + 1)}"/>`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${filters.join("")}</svg>`;
  return sharp(Buffer.from(svg)).removeAlpha().webp({ quality }).toFile(`${process.argv[2]}/${name}.webp`);
}

// A tree's rings are the contour lines of a long, low swell.
const rings = "0.62 0.58 0.5 0.3 ".repeat(16);
const RINGS = `<feComponentTransfer>${[..."RGB"].map((c) => `<feFunc${c} type="table" tableValues="${rings}"/>`).join("")}</feComponentTransfer>`;

await Promise.all([
  tile("cloth", 96, 96, 40, [noise("0.7 0.45", 2, 0.6, 1), noise("0.45 0.7", 2, 0.6, 2)]),
  tile("wood", 1024, 512, 45, [noise("0.001 0.008", 2, 1, 11) + RINGS, noise("0.012 0.5", 2, 0.8, 4), noise("0.002 0.03", 3, 0.9, 5)]),
]);
