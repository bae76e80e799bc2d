# fish completion for mobagent

function __mobagent_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l last (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    set -g __mobagent_offers ($program __complete $words[2..] "$last" 2>/dev/null)
    set --query __mobagent_offers[1]
end

complete --command mobagent --condition __mobagent_complete --no-files --arguments '$__mobagent_offers'
