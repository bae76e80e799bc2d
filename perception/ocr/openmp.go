//go:build tesseract

package ocr

/*
#cgo linux LDFLAGS: -ldl
#define _GNU_SOURCE
#ifndef _WIN32
#include <dlfcn.h>
#endif

static void stay_on_this_thread(void) {
#ifndef _WIN32
	void (*set_levels)(int) = (void (*)(int))dlsym(RTLD_DEFAULT, "omp_set_max_active_levels");
	if (set_levels) set_levels(0);
#endif
}
*/
import "C"

import "runtime"

// withoutOpenMP runs work with OpenMP turned off. Debian's Tesseract starts four spinning threads for every line,
// which makes it many times slower, and OMP_THREAD_LIMIT is read before a Go program can set it.
func withoutOpenMP(work func()) {
	runtime.LockOSThread() // the setting belongs to the thread
	defer runtime.UnlockOSThread()
	C.stay_on_this_thread()
	work()
}
