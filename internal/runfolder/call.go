package runfolder

import "mobagent/planner"

// A Call is one request to a language model. Its System is left out where it repeats that of the role's last call.
type Call struct {
	// AfterStep is the number of the step that came before it; 0 at the start.
	AfterStep int `json:"after_step"`
	planner.Call
}

func (s *scribe) addCall(made planner.Call) {
	flow := s.flow()
	call := &Call{AfterStep: flow.StepCount, Call: made}
	if s.systems[call.Role] == call.System {
		call.System = ""
	}
	s.systems[call.Role] = made.System
	for _, text := range []*string{&call.System, &call.Prompt, &call.Reply, &call.Reason, &call.Error} {
		*text = clip(*text, keptTextRunes)
	}
	flow.Stages.Model += call.MS
	flow.Usage.Add(call.Usage)
	flow.Calls = append(flow.Calls, call)
	s.keep(func() { flow.Calls = without(flow.Calls, call) })
}
