package browser

import (
	"errors"
	"os"
	"path/filepath"
)

// preferences turn off what has no flag: the spelling checker downloads its dictionary, and offers to save a form cover the page.
const preferences = `{"browser": {"enable_spellchecking": false}, "spellcheck": {"dictionaries": [], "dictionary": ""},
"credentials_enable_service": false, "autofill": {"profile_enabled": false, "credit_card_enabled": false}, "policy": ` + webOnly + `}`

// newProfile makes a private folder that goes away however this process ends.
func newProfile() (folder string, remove func(), err error) {
	if folder, err = os.MkdirTemp("", "mobagent-"); err != nil {
		return "", nil, err
	}
	dismiss, err := guardProfile(folder)
	if err != nil {
		return "", nil, errors.Join(err, os.Remove(folder))
	}
	remove = func() { dismiss(os.RemoveAll(folder) == nil) }
	settings := filepath.Join(folder, "Default")
	if err := errors.Join(os.Mkdir(settings, 0o700), os.WriteFile(filepath.Join(settings, "Preferences"), []byte(preferences), 0o600)); err != nil {
		remove()
		return "", nil, err
	}
	return folder, remove, nil
}
