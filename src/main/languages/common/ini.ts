interface IniSection {
  name: string;
  text: string;
}

export const splitIni = (source: string): IniSection[] =>
  source.split(/^(?=\[)/m).map((text) => ({ name: /^\[(.*?)\]/.exec(text)?.[1] ?? '', text: `${text.trimEnd()}\n` }));
