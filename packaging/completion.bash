# Completes judge's commands, options and problems. It asks the program, so it cannot fall behind.
# For zsh: autoload bashcompinit && bashcompinit, and then source this file.
_judge() {
  local typed=${COMP_WORDS[COMP_CWORD]} choices folder=$PWD choice
  if ((COMP_CWORD == 1)); then
    choices=$("${COMP_WORDS[0]}" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
  elif [[ $typed == -* ]]; then
    choices=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-.,\)\?\(--[a-z-]*\).*/\2/p')
  elif [[ $COMP_CWORD == 2 && -n $typed && ${COMP_WORDS[1]} =~ ^(run|stress|strengthen|describe|offer|add|gen|verify|export)$ ]]; then
    while [[ -n $folder && ! -d $folder/problems ]]; do folder=${folder%/*}; done
    choices=$(ls "$folder/problems" 2>/dev/null)
  fi
  COMPREPLY=()
  # Not compgen -W, which would expand what a folder's name holds.
  while IFS= read -r choice; do
    [[ -z $choice || $choice != "$typed"* ]] || COMPREPLY+=("$choice")
  done <<<"$choices"
}
complete -o default -o filenames -F _judge judge
