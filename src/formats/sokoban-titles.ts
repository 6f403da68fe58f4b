/** Which line of a Sokoban collection's notes is the title of which board. */

const TITLE_KEY = /^title\s*:\s*/i;
const KEY = /^[\p{L}][\p{L}\d _-]*:/u;
/** These are never a title, though "Level 2: Onward" may be. */
const KNOWN_KEY =
  /^(title|author|collection|set|comment|copyright|date|e-?mail|homepage|url|https?)(\s*:|[- ][a-z ]+:)/i;
/** The moves of a solution or a saved game, unlike a name such as "Dull". */
const MOVES = /^(?![A-Z][a-z]+$)(?=.*[lurdLURD])[lurdLURD\d\s()[\]{}*]{2,}$/;

interface Note {
  readonly text: string;
  /** Whether no blank line parts it from the board above. */
  readonly touchesAbove: boolean;
  readonly touchesBelow: boolean;
  /** Whether it is the last line of the notes and a paragraph of its own, as the format has a title. */
  readonly standsAlone: boolean;
}

/** Comment marks, the quotes round a name, and the frame of a banner. */
const unframed = (line: string): string => line.replace(/^[;#*'\s]+|(?<![#*\s])\s+[#*]+$|'$/g, "");

function notesIn(gap: readonly string[], followsBoard: boolean): Note[] {
  const paragraphs: string[][] = [[]];
  for (const line of gap.map((whole) => whole.trim())) {
    if (line === "") paragraphs.push([]);
    else if (!line.startsWith("::") && /[^-_=~#*;'\s]/.test(line)) paragraphs[paragraphs.length - 1].push(line);
  }
  const last = paragraphs.findLast((lines) => lines.length > 0);
  return paragraphs.flatMap((lines, index) => {
    const isSavedGame = followsBoard && lines.some((line) => MOVES.test(line));
    return lines
      .filter((line) => !isSavedGame || TITLE_KEY.test(line))
      .map((line) => ({
        text: unframed(line),
        touchesAbove: followsBoard && index === 0,
        touchesBelow: index === paragraphs.length - 1,
        standsAlone: lines === last && lines.length === 1,
      }));
  });
}

const isKeyed = ({ text }: Note): boolean => TITLE_KEY.test(text);
const clingsAbove = ({ touchesAbove, touchesBelow }: Note): boolean => touchesAbove && !touchesBelow;

function isPlain(note: Note): boolean {
  if (!KEY.test(note.text)) return true;
  return note.standsAlone && !KNOWN_KEY.test(note.text) && (!clingsAbove(note) || /^[^:]*\d/.test(note.text));
}

/** "Title:" belongs to the board above, unless the file shows that it puts the key first. */
function keyedTitles(gaps: readonly Note[][]): (Note | undefined)[] {
  const keys = gaps.map((notes) => notes.filter(isKeyed));
  const comesFirst = keys[keys.length - 1].length === 0;
  return keys.slice(1).map((below, index) => {
    if (!comesFirst) return below[0];
    return below.find(clingsAbove) ?? keys[index].findLast((note) => !clingsAbove(note));
  });
}

/** A title stands above its board, unless every board has one below that cannot be meant for the next. */
function plainTitles(gaps: readonly Note[][]): (Note | undefined)[] {
  const [first, ...below] = gaps.map((notes) => notes.filter(isPlain));
  const between = below.slice(0, -1);
  const allCling = between.length > 0 && between.every((notes) => notes.every(clingsAbove));
  const areBelow = below.every((notes) => notes.length > 0) && (first.length === 0 || allCling);
  if (areBelow) return below.map((notes) => notes[0]);
  return [first, ...between].map((notes) => notes.findLast((note) => note.standsAlone || !clingsAbove(note)));
}

/** `gaps` holds the lines before each board, and last those after the last board. */
export function titlesOf(gaps: readonly (readonly string[])[]): (string | undefined)[] {
  const notes = gaps.map((gap, index) => notesIn(gap, index > 0));
  const plain = plainTitles(notes);
  return keyedTitles(notes).map((keyed, index) => keyed?.text.replace(TITLE_KEY, "") || plain[index]?.text);
}
