# bash completion for mobagent

_mobagent() {
	local word words=()
	COMPREPLY=()
	# bash splits a word at : and =, and replaces only its last piece, which is $2.
	read -ra words <<<"${COMP_LINE:0:COMP_POINT}_"
	local last=${words[${#words[@]} - 1]%_}
	while IFS=$'\t' read -r word _; do
		COMPREPLY+=("${word#"${last%"$2"}"}")
	done < <("${1/#\~/$HOME}" __complete "${words[@]:1:${#words[@]}-2}" "$last" 2>/dev/null)
}

complete -o default -F _mobagent mobagent
