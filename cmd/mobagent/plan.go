package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/planner"
	"mobagent/planner/llm"
	"mobagent/screen"
)

func init() { register(planCommand) }

func planCommand() *cli.Command {
	return &cli.Command{
		Name:      "plan",
		Usage:     "print the steps that a model proposes for a goal, without acting",
		ArgsUsage: `"GOAL" [IMAGE]`,
		Description: examples(
			`mobagent plan "turn on dark mode" settings.png`,
			`mobagent plan "add tea to the basket" --url shop.html --json`,
		),
		Flags: slices.Concat(valueFlags(), []cli.Flag{treeFlag(), visionOnlyFlag(), jsonFlag()},
			deviceFlags(), perceptionFlags(), modelFlags(), unusedFlags("out", "timeout")),
		Action: plan,
	}
}

// A printedPlan is what `plan --json` prints.
type printedPlan struct {
	Goal       string         `json:"goal"`
	Plan       []string       `json:"plan"`
	Reason     string         `json:"reason"`
	Steps      []string       `json:"steps"`
	Expect     string         `json:"expect"`
	Status     planner.Status `json:"status"`
	Answer     string         `json:"answer"`
	Confidence float64        `json:"confidence"`
	ModelCalls int            `json:"model_calls"`
	Usage      llm.Usage      `json:"usage"`
}

func plan(c *cli.Context) error {
	goal := c.Args().First()
	if strings.TrimSpace(goal) == "" || c.NArg() > 2 {
		return usagef("plan takes a goal in quotes, and perhaps an image\n  Such as: mobagent plan \"turn on dark mode\" settings.png")
	}
	variables, secrets, err := readValues(c)
	if err != nil {
		return badInput(err)
	}
	c.App.Writer, c.App.ErrWriter = redactingWriter{c.App.Writer, secrets}, redactingWriter{c.App.ErrWriter, secrets}
	printed := printedPlan{Goal: goal, Plan: []string{}, Steps: []string{}}
	options := agent.Options{Variables: variables, Secrets: secrets, Observe: func(event agent.Event) {
		if call, is := event.(agent.ModelCalled); is {
			printed.Usage.Add(call.Usage)
		}
		printEvent(c.App.ErrWriter, c.App.ErrWriter, event)
	}}
	if err := prepareGoal(c, &options, goal); err != nil {
		return err
	}
	proposal, err := propose(c, options, goal)
	if err != nil {
		return err
	}
	printed.Plan, printed.Reason, printed.Expect = append(printed.Plan, proposal.Plan...), proposal.Reason, proposal.Expect
	printed.Status, printed.Answer, printed.Confidence, printed.ModelCalls = proposal.Status, proposal.Answer, proposal.Confidence, printed.Usage.Calls
	for _, move := range proposal.Moves {
		if move.Note == "" {
			printed.Steps = append(printed.Steps, move.Step.String())
		}
	}
	if c.Bool("json") {
		return printJSON(c, printed)
	}
	_, err = fmt.Fprint(c.App.Writer, printable(printed.asFlow()))
	return err
}

func propose(c *cli.Context, options agent.Options, goal string) (*planner.Proposal, error) {
	tree, err := readTree(c, c.Args().Tail())
	if err != nil {
		return nil, err
	}
	if c.NArg() == 1 {
		rig, err := openRig(c, openDevice)
		if err != nil {
			return nil, err
		}
		defer rig.close()
		bot, err := rig.agent(c, options)
		if err != nil {
			return nil, err
		}
		return bot.Plan(c.Context, goal)
	}
	loading := loadEngine(c)
	defer loading.abandon()
	frame, err := screen.Load(c.Args().Get(1))
	if err != nil {
		return nil, badInput(err)
	}
	if options.Looker, err = loading.wait(); err != nil {
		return nil, err
	}
	return agent.PlanIn(c.Context, options, goal, frame, tree)
}

// asFlow writes the steps as a flow that `run` takes, with the rest in comments.
func (p printedPlan) asFlow() string {
	var out strings.Builder
	comment := func(title, text string) {
		if text != "" {
			out.WriteString("# " + title + " " + strings.Join(strings.Fields(text), " ") + "\n")
		}
	}
	for i, subgoal := range p.Plan {
		comment(fmt.Sprintf("%d.", i+1), subgoal)
	}
	comment("reason:", p.Reason)
	for _, step := range p.Steps {
		out.WriteString(step + "\n")
	}
	comment("expects:", p.Expect)
	comment("answer:", p.Answer)
	comment("status:", fmt.Sprintf("%s, confidence %.2f", p.Status, p.Confidence))
	return out.String()
}
