package models

/*
#cgo linux LDFLAGS: -ldl
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#define dlopen(path, flags) LoadLibraryA(path)
#define dlsym GetProcAddress
#define dlclose FreeLibrary
#define dlerror() "cannot be loaded"
#else
#include <dlfcn.h>
#endif

// The start of OrtApiBase, which is the same in every version.
typedef struct {
	const void *(*api)(unsigned);
	const char *(*version)(void);
} api_base;

// Writes the version, or why there is none. A runtime stays loaded, so that the binding finds it so.
static int library_version(const char *path, char *answer, size_t size) {
	void *library = dlopen(path, RTLD_LAZY);
	if (!library) {
		snprintf(answer, size, "%s", dlerror());
		return 0;
	}
	const api_base *(*base)(void) = (const api_base *(*)(void))dlsym(library, "OrtGetApiBase");
	if (!base) {
		dlclose(library);
		snprintf(answer, size, "a library, but not ONNX Runtime");
		return 0;
	}
	snprintf(answer, size, "%s", base()->version());
	return 1;
}
*/
import "C"

import (
	"fmt"
	"strings"
	"unsafe"
)

// libraryVersion asks a library for its version, which the binding does not tell when it is the wrong one.
func libraryVersion(path string) (string, error) {
	cPath := C.CString(path)
	defer C.free(unsafe.Pointer(cPath))
	var buffer [1024]C.char
	ok := C.library_version(cPath, &buffer[0], C.size_t(len(buffer))) != 0
	answer := C.GoString(&buffer[0])
	if !ok {
		return "", fmt.Errorf("%s: %s", path, strings.TrimPrefix(answer, path+": "))
	}
	return answer, nil
}
