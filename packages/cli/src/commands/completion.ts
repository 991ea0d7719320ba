import { stdout } from "../terminal/output.ts";

const BASH = `_awf() {
  local IFS=$'\\n'
  COMPREPLY=($("\${COMP_WORDS[0]}" --complete "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _awf awf`;

const ZSH = `#compdef awf
_awf() {
  local -a offered
  offered=(\${(f)"$("\${words[1]}" --complete "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( \${#offered} )); then compadd -a offered; else _files; fi
}
if [[ "\${funcstack[1]}" == _awf ]]; then _awf "$@"; else compdef _awf awf; fi`;

export async function completion(options: { readonly shell?: string }): Promise<number> {
  const shell = options.shell ?? process.env.SHELL;
  stdout.lines([shell?.endsWith("zsh") ? ZSH : BASH]);
  return 0;
}
