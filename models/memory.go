package models

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trim(void) { malloc_trim(0); }
#else
static void trim(void) {}
#endif
*/
import "C"

import "runtime/debug"

// ReleaseMemory hands back what a large load or run left unused, which Go and glibc would each keep for themselves.
// It takes some milliseconds.
func ReleaseMemory() {
	debug.FreeOSMemory()
	C.trim()
}
