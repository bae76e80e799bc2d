#compdef mobagent

_mobagent() {
	local -a offers
	offers=(${(f)"$(${~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
	if (( $#offers )); then
		offers=("${(@)${(@)offers//:/\\:}%$'\t'}")
		offers=("${(@)offers/$'\t'/:}")
		_describe mobagent offers
	else
		compset -P '--*='
		_files
	fi
}

# From $fpath this file is the function's first call; sourced, it only defines it.
if [[ $funcstack[1] == _mobagent ]]; then
	_mobagent "$@"
else
	compdef _mobagent mobagent
fi
