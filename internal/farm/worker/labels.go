package worker

import (
	"fmt"
	"strings"

	"mobagent/internal/farm"
)

// ParseLabels fills Labels from KEY=VALUE, and DeviceLabels from KEY=VALUE@SERIAL.
func (o *Options) ParseLabels(texts []string) error {
	if _, _, err := farm.ParseLabel(farm.WorkerLabel + "=" + o.Name); err != nil || strings.Contains(o.Name, "|") {
		return fmt.Errorf("%q cannot be a worker's name", o.Name)
	}
	o.Labels, o.DeviceLabels = farm.Labels{}, map[string]farm.Labels{}
	for _, text := range texts {
		pair, serial, forOne := strings.Cut(text, "@")
		key, value, err := farm.ParseLabel(pair)
		switch {
		case err != nil:
			return err
		case key == farm.SerialLabel || key == farm.WorkerLabel || strings.HasPrefix(key, farm.SecretLabel("")):
			return fmt.Errorf("the label %s is the worker's own to give; see --name and --secret", key)
		case strings.Contains(value, "|"):
			return fmt.Errorf("the label %q has a |, which is for a job's choices; a device has one value", text)
		case !forOne:
			o.Labels[key] = value
		case o.DeviceLabels[serial] == nil:
			o.DeviceLabels[serial] = farm.Labels{key: value}
		default:
			o.DeviceLabels[serial][key] = value
		}
	}
	return nil
}
