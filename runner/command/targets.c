/* vxlite targets. */
#include "runner/command/command.h"

static void VX_CALLBACK print_device(const vxl_device_info_t *device, void *)
{
    printf("%c %-7s %-8s %s%s\n", device->selected ? '*' : ' ', device->target,
           *device->id ? device->id : "-", device->available ? "" : "unavailable: ", device->text);
}

enum status command_targets(const struct options *options)
{
    if (options->word_count > 0) {
        vxy_set_error("targets takes no arguments, given '%s'", options->words[0]);
        return STATUS_USAGE;
    }
    vx_context context = nullptr;
    enum status status = open_context(options, &context) ? STATUS_OK : STATUS_FAILED;
    if (status == STATUS_OK) {
        printf("  %-7s %-8s %s\n", "TARGET", "DEVICE",
               "DESCRIPTION (* marks what each target uses)");
        if (!vxy_ok(vxlListDevices(context, print_device, nullptr)))
            status = STATUS_FAILED;
    }
    if (context)
        vxReleaseContext(&context);
    return status;
}
