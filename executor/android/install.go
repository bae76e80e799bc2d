package android

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"mobagent/executor"
	"mobagent/executor/android/adb"
)

const (
	// installTimeout covers compiling a large game, and a person who has to confirm the install on the phone.
	installTimeout = 5 * time.Minute
	// tidyTimeout keeps Ctrl-C from waiting long for a device that has gone.
	tidyTimeout = 3 * time.Second
	// scratchPrefix starts the files that we put on a device, in the one folder where the shell may always write.
	scratchPrefix = "/data/local/tmp/mobagent-"
)

// A Pusher is a Shell that can also write files, which Install needs.
type Pusher interface {
	Push(ctx context.Context, content io.Reader, path string) error
}

// installRemedies explains Android's codes, without their INSTALL_FAILED_ or INSTALL_PARSE_FAILED_.
var installRemedies = map[string]string{
	"UPDATE_INCOMPATIBLE":    "The installed app is signed with another key. Uninstall it first, which deletes its data",
	"VERSION_DOWNGRADE":      "A later version is installed. Uninstall it first, which deletes its data",
	"INSUFFICIENT_STORAGE":   "Free some of the device's storage",
	"NO_MATCHING_ABIS":       "The APK's native code is for another kind of CPU, as an ARM build is on an x86 emulator",
	"OLDER_SDK":              "The APK needs a later Android than the device has",
	"DEPRECATED_SDK_VERSION": "The APK targets an Android too old for this device. Build it with a higher targetSdk",
	"MISSING_SPLIT":          "This is one part of a split app. Install a universal APK",
	"NO_CERTIFICATES":        "The APK is not signed, or was changed after signing",
	"NOT_APK":                "The file is not an APK, or is damaged",
	"INVALID_APK":            "The file is not an APK, or is damaged",
	"USER_RESTRICTED":        `Turn on "Install via USB" in the phone's Developer options, and accept its prompt`,
	"VERIFICATION_FAILURE":   `Play Protect refused it. Turn off "Verify apps over USB" in the phone's Developer options`,
	"DUPLICATE_PERMISSION":   "Another installed app defines one of its permissions. Uninstall that",
	"CONFLICTING_PROVIDER":   "Another installed app has one of its content providers. Uninstall that",
}

var installFailure = regexp.MustCompile(`Failure \[((?:INSTALL_(?:PARSE_)?FAILED_)?(\w*).*)`)

// Install installs the APK at a path of this machine. An app that is there already keeps its data.
func (d *Device) Install(ctx context.Context, path string) error {
	pusher, can := d.shell.(Pusher)
	if !can {
		return errors.New("this transport cannot copy files to the device")
	}
	apk, size, err := openAPK(path)
	if err != nil {
		return err
	}
	defer apk.Close()

	copied, doing := scratchPrefix+rand.Text()+".apk", "installing "+filepath.Base(path)
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), tidyTimeout)
		defer cancel()
		_, _ = d.runf(ctx, "rm -f %s", copied) // A copy that stays behind only takes up room.
	}()
	err = d.send(ctx, "", func() error { return pusher.Push(ctx, io.NewSectionReader(apk, 0, size), copied) })
	if errors.Is(err, executor.ErrUnavailable) {
		return err
	} else if err != nil {
		return fmt.Errorf("copying %s to the device failed: %w", filepath.Base(path), err)
	}
	// -t admits the debug builds that Android Studio marks as test-only.
	out, err := d.act(ctx, doing, adb.Command{Line: "pm install -r -t " + copied, Timeout: installTimeout}, nil)
	if err != nil || slices.Contains(strings.Split(out.text(), "\n"), "Success") {
		return err
	}
	if match := installFailure.FindStringSubmatch(out.text()); match != nil {
		return errors.New(strings.TrimSpace(fmt.Sprintf("%s failed: %s\n  %s", doing, printable(strings.TrimSuffix(match[1], "]")), installRemedies[match[2]])))
	}
	return cmp.Or(out.check(doing), fmt.Errorf("%s failed: the device did not confirm it", doing))
}

func openAPK(path string) (*os.File, int64, error) {
	if slices.Contains([]string{".aab", ".apks", ".apkm", ".xapk"}, strings.ToLower(filepath.Ext(path))) {
		return nil, 0, fmt.Errorf("%s is a bundle, which Android cannot install\n  Make one APK of it, as `bundletool build-apks --mode=universal` does", path)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return nil, 0, fmt.Errorf("%s is no APK: it is empty, or not a file", path)
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}
