package testphone

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// runtimePermissions are those that Notes has to ask the user for. It also requests INTERNET, which it gets unasked.
var runtimePermissions = []string{
	"android.permission.CAMERA", "android.permission.ACCESS_FINE_LOCATION", "android.permission.ACCESS_COARSE_LOCATION",
}

const internet = "android.permission.INTERNET"

// APK returns a file that the phone installs as pkg. Its manifest is just that name.
func APK(pkg string) []byte {
	var out bytes.Buffer // which cannot fail
	archive := zip.NewWriter(&out)
	manifest, _ := archive.Create("AndroidManifest.xml")
	_, _ = manifest.Write([]byte(pkg))
	// The rest makes it longer than a few frames of a push.
	code, _ := archive.CreateHeader(&zip.FileHeader{Name: "classes.dex", Method: zip.Store})
	_, _ = code.Write(make([]byte, 3*maxChunk))
	_ = archive.Close()
	return out.Bytes()
}

func (s State) packages() []string {
	installed := append(slices.Sorted(maps.Keys(mainActivities)), s.Installed...)
	if s.HasADBKeyboard {
		installed = append(installed, "com.android.adbkeyboard")
	}
	return installed
}

func (p *Phone) pm(c *call) {
	s := &p.state
	switch {
	case c.is("list packages"):
		for _, pkg := range s.packages() {
			if strings.Contains(pkg, c.option("packages")) {
				c.printf("package:%s", pkg)
			}
		}
	case c.is("clear") && slices.Contains(s.packages(), c.option("clear")):
		s.clearData(c.option("clear"))
		c.printf("Success")
	case c.is("clear"):
		c.fail(1, "Failed")
	case c.is("grant") && len(c.args) == 3:
		s.grant(c, c.args[1], c.args[2])
	case c.is("install"):
		s.install(c, p.files[c.args[len(c.args)-1]])
	default:
		c.fail(255, "Unknown command: %s", strings.Join(c.args, " "))
	}
}

func (s *State) clearData(pkg string) {
	s.stop(pkg)
	if s.Cleared = append(s.Cleared, pkg); pkg == Notes {
		s.Saved, s.Granted = nil, nil
	}
}

func (s *State) grant(c *call, pkg, permission string) {
	const thrown = "\nException occurred while executing 'grant':\njava.lang."
	switch {
	case s.RefusesInput:
		c.fail(255, thrown+"SecurityException: grantRuntimePermission: Neither user 2000 nor current process has android.permission.GRANT_RUNTIME_PERMISSIONS.")
	case !slices.Contains(s.packages(), pkg):
		c.fail(255, thrown+"IllegalArgumentException: Unknown package: %s", pkg)
	case permission == internet:
		c.fail(255, thrown+"SecurityException: Permission %s requested by %s is not a changeable permission type", permission, pkg)
	case pkg == Notes && slices.Contains(runtimePermissions, permission):
		if !slices.Contains(s.Granted, permission) {
			s.Granted = append(s.Granted, permission)
		}
	case s.API < 34: // Later ones only log it.
		c.fail(255, thrown+"SecurityException: Package %s has not requested permission %s", pkg, permission)
	}
}

// describePackage lists, before Android 10, only the runtime permissions that are granted.
func (s State) describePackage(c *call, pkg string) {
	if pkg != Notes {
		return
	}
	c.printf("Packages:\n  Package [%s] (4d5e6f):\n    requested permissions:\n      %s\n      %s", pkg, internet, strings.Join(runtimePermissions, "\n      "))
	c.printf("    install permissions:\n      %s: granted=true\n    User 0: installed=true\n      runtime permissions:", internet)
	for _, permission := range runtimePermissions {
		if granted := slices.Contains(s.Granted, permission); granted || s.API >= 29 {
			c.printf("        %s: granted=%t", permission, granted)
		}
	}
}

func (s *State) install(c *call, apk []byte) {
	var pkg []byte
	archive, err := zip.NewReader(bytes.NewReader(apk), int64(len(apk)))
	if err == nil {
		pkg, err = fs.ReadFile(archive, "AndroidManifest.xml")
	}
	switch again := slices.Contains(s.packages(), string(pkg)); {
	case err != nil:
		c.fail(1, "Failure [INSTALL_PARSE_FAILED_NOT_APK: Failed to parse base.apk]")
	case s.RefusesInput:
		c.fail(1, "Failure [INSTALL_FAILED_USER_RESTRICTED: Install canceled by user]")
	case s.InstallFault != "":
		c.printf("Failure [%s]", s.InstallFault)
	case again && s.API < 28 && !slices.Contains(c.args, "-r"):
		c.fail(1, "Failure [INSTALL_FAILED_ALREADY_EXISTS]")
	default:
		if s.stop(string(pkg)); !again {
			s.Installed = append(s.Installed, string(pkg))
		}
		c.printf("Success")
	}
}
