package main

import (
	"errors"
	"slices"

	"github.com/prometheus/procfs"
)

// A sample is what the server holds at one moment, as Linux's /proc has it.
type sample struct {
	residentMB, threads, descriptors int
	// children are its descendants, and childrenMB their share of the memory in use.
	children   []int
	childrenMB int
}

func measure(pid int) (s sample, err error) {
	server, err := procfs.NewProc(pid)
	if err != nil {
		return s, err
	}
	stat, statErr := server.Stat()
	descriptors, countErr := server.FileDescriptorsLen()
	all, listErr := procfs.AllProcs()
	s = sample{residentMB: stat.ResidentMemory() >> 20, threads: stat.NumThreads, descriptors: descriptors}
	childrenOf := map[int][]procfs.Proc{}
	for _, process := range all {
		if stat, err := process.Stat(); err == nil { // or it has just ended
			childrenOf[stat.PPID] = append(childrenOf[stat.PPID], process)
		}
	}
	for queue := childrenOf[pid]; len(queue) > 0; queue = append(queue[1:], childrenOf[queue[0].PID]...) {
		memory, _ := queue[0].ProcSMapsRollup() // a zombie has none
		s.children, s.childrenMB = append(s.children, queue[0].PID), s.childrenMB+int(memory.Pss>>20)
	}
	return s, errors.Join(statErr, countErr, listErr)
}

// survivors returns the processes that still run.
func survivors(pids []int) []int {
	return slices.DeleteFunc(slices.Clone(pids), func(pid int) bool {
		process, err := procfs.NewProc(pid)
		if err != nil {
			return true
		}
		// A killed process lets go of its command line first.
		command, err := process.CmdLine()
		return err != nil || len(command) == 0
	})
}
