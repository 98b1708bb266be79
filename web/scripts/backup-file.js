// Reads a backup here, and hands it to Python a part at a time: a lifetime's would fill its memory.

export async function readBackup(file) {
  const whole = JSON.parse(await file.text());
  const parts = Array.isArray(whole?.parts) ? whole.parts.splice(0) : [];
  return { head: JSON.stringify(whole), count: parts.length, part: (index) => JSON.stringify(parts[index]) };
}
