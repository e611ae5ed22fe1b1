/** A word as the platform's usual shell needs it. */
export function quote(word: string): string {
  return process.platform === "win32" ? quoteForWindows(word) : quoteForPosix(word);
}

function quoteForPosix(word: string): string {
  if (/^[\p{L}\p{N}_@%+:,./-]+$/u.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  const octal = (byte: number): string => `\\${byte.toString(8).padStart(3, "0")}`;
  return `$'${word.replace(/[\p{Cc}'\\]/gu, (character) => Array.from(Buffer.from(character), octal).join(""))}'`;
}

/** Double quotes serve both PowerShell and cmd. What either would expand within them is quoted for PowerShell. */
function quoteForWindows(word: string): string {
  if (/^[\p{L}\p{N}_+:./-]+$/u.test(word)) return word;
  if (!/[$`"“”„%\p{Cc}]|\\$/u.test(word)) return `"${word}"`;
  return `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}
