/* The command line. */
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "runner/command/command.h"

static const char help[] =
    "Usage: vxlite run   GRAPH name=FILE... [option]...   run a YAML graph on files\n"
    "       vxlite plan  GRAPH name=FILE... [option]...   show its steps, transfers and memory\n"
    "       vxlite bench GRAPH name=FILE... [option]...   time it, without file I/O\n"
    "       vxlite nodes [NAME] [--markdown]              list the ops, or describe one\n"
    "       vxlite targets                                list the targets and devices\n"
    "\n"
    "Each name=FILE binds one of the graph's inputs or outputs. Images are .png, .jpg, .pgm, .ppm\n"
    "or .npy; keypoints and scalars are written as .json or .csv. Only bound outputs are "
    "computed.\n"
    "plan and bench write nothing, and compute every output if none is bound.\n"
    "\n"
    "Options:\n"
    "  --set KEY=VALUE  set one of the graph's params; the value is YAML\n"
    "  --target T       cpu (the default), opencl, cuda, auto, or an instruction set\n"
    "  --device D       the opencl or cuda device, by its index or a part of its name\n"
    "  --threads N      CPU threads, 1 to 256 (default: one for each core)\n"
    "  --runs N         bench: how many runs to time (default: a second's worth, at least 5)\n"
    "  --resident       bench: leave the data on the GPU, so that no transfer is timed\n"
    "  --json           bench: print the result as JSON\n"
    "  -h, --help       show this text\n"
    "  --version        show the version\n"
    "\n"
    "Example: vxlite run examples/harris.yaml image=photo.jpg corners=c.json overlay=c.png\n"
    "\n"
    "Exit status: 0 success, 1 a failed run or a bad file, 2 bad usage.\n";

static const struct option long_options[] = {
    {"set", required_argument, NULL, 's'},
    {"target", required_argument, NULL, 't'},
    {"device", required_argument, NULL, 'd'},
    {"threads", required_argument, NULL, 'n'},
    {"runs", required_argument, NULL, 'r'},
    {"resident", no_argument, NULL, 'k'},
    {"json", no_argument, NULL, 'j'},
    {"markdown", no_argument, NULL, 'm'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {NULL},
};

static const struct command {
    const char *name;
    enum status (*run)(const struct options *options);
    const char *options; /* their letters above */
} commands[] = {
    {"run", command_run, "stdn"},        {"plan", command_plan, "stdn"},
    {"bench", command_bench, "stdnrkj"}, {"nodes", command_nodes, "m"},
    {"targets", command_targets, "td"},  {NULL},
};

static const char *option_at(const void *list, size_t index)
{
    return ((const struct option *)list)[index].name;
}

static const char *command_at(const void *list, size_t index)
{
    return ((const struct command *)list)[index].name;
}

static bool parse_count(const char *option, const char *text, long most, unsigned *count)
{
    char *end;
    long number = strtol(text, &end, 10);
    *count = (unsigned)number;
    return (!*end && number >= 1 && number <= most) ||
           VXY_FAIL("%s: expected a whole number from 1 to %ld, given '%s'", option, most, text);
}

static bool add_setting(vxl_setting_t *settings, char *text)
{
    char *equals = strchr(text, '=');
    if (!equals || !equals[1])
        return VXY_FAIL("--set: expected KEY=VALUE, given '%s'", text);
    *equals = '\0';
    while (settings->name && strcmp(settings->name, text) != 0)
        settings++;
    *settings = (vxl_setting_t){text, equals + 1};
    return true;
}

static bool apply_option(int letter, char *value, struct options *options)
{
    options->resident |= letter == 'k';
    options->json |= letter == 'j';
    options->markdown |= letter == 'm';
    switch (letter) {
    case 's':
        return add_setting(options->settings, value);
    case 't':
        options->target = value;
        return vxy_find("target", value, vxy_target_names()) >= 0;
    case 'd':
        options->device = value;
        return true;
    case 'n':
        return parse_count("--threads", value, 256, &options->threads);
    case 'r':
        return parse_count("--runs", value, 1000000, &options->runs);
    default:
        return true;
    }
}

static void report_bad_option(int letter, char *word)
{
    struct vxy_names names = {option_at, long_options};
    if (letter == ':') {
        vxy_set_error("%s needs a value", word);
    } else if (optopt && strncmp(word, "--", 2) == 0 && strchr(word, '=')) {
        vxy_set_error("%.*s takes no value", (int)strcspn(word, "="), word);
    } else if (optopt) {
        vxy_set_error("unknown option '-%c'; options start with --", optopt);
    } else {
        word[strcspn(word, "=")] = '\0';
        vxy_set_error("unknown option '%s'", word);
        vxy_suggest(word + 2, names);
    }
}

static enum status dispatch(int argc, char **argv, struct options *options)
{
    bool given[VXY_COUNT(long_options)] = {false};
    int index = 0;
    for (int letter; (letter = getopt_long(argc, argv, ":h", long_options, &index)) != -1;) {
        if (letter == 'h' || letter == 'v') {
            fputs(letter == 'h' ? help : "vxlite " VXL_VERSION "\n", stdout);
            return STATUS_OK;
        }
        if (letter == ':' || letter == '?') {
            report_bad_option(letter, argv[optind - 1]);
            return STATUS_USAGE;
        }
        if (!apply_option(letter, optarg, options))
            return STATUS_USAGE;
        given[index] = true;
    }
    if (optind == argc || strcmp(argv[optind], "help") == 0) {
        fputs(help, optind == argc ? stderr : stdout);
        return optind == argc ? STATUS_USAGE : STATUS_OK;
    }
    ptrdiff_t found = vxy_find("command", argv[optind], (struct vxy_names){command_at, commands});
    if (found < 0)
        return STATUS_USAGE;
    const struct command *command = &commands[found];
    for (size_t i = 0; long_options[i].name; i++) {
        if (given[i] && !strchr(command->options, long_options[i].val)) {
            vxy_set_error("%s does not take --%s", command->name, long_options[i].name);
            return STATUS_USAGE;
        }
    }
    options->words = argv + optind + 1;
    options->word_count = argc - optind - 1;
    return command->run(options);
}

int main(int argc, char **argv)
{
    struct options options = {.settings = calloc(argc + 1, sizeof *options.settings)};
    enum status status = STATUS_FAILED;
    if (options.settings)
        status = dispatch(argc, argv, &options);
    else
        vxy_set_error("out of memory");
    free(options.settings);
    if (status == STATUS_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        vxy_set_error("standard output: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    /* A failed run's message starts with its file, as a compiler's does, for editors to jump to. */
    if (status == STATUS_FAILED)
        fprintf(stderr, "%s\n", vxy_error_text());
    else if (status == STATUS_USAGE && *vxy_error_text())
        fprintf(stderr, "vxlite: %s\nTry 'vxlite --help'.\n", vxy_error_text());
    return (int)status;
}
