/* vxlite completion: a script for a shell, from the tables of commands and options. */
#include "runner/command/command.h"

/* They are plain words, which need no quoting. */
static void print_choices(struct vxy_names names)
{
    const char *name;
    for (size_t i = 0; (name = names.at(names.list, i)); i++)
        printf("%s%s", i ? " " : "", name);
}

/* Inside single quotes, with a backslash before each of the special characters. All three shells
 * take a quote as '\''. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void print_bash_case(const char *prefix, const char *name, struct vxy_names (*choices)(void))
{
    if (!choices)
        return;
    printf("        %s%s) words='", prefix, name);
    print_choices(choices());
    puts("' ;;");
}

/* Bash breaks words at '=', and completes a file where there is no other reply. */
static void print_bash(void)
{
    fputs("_vxlite() {\n"
          "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} "
          "words=\n"
          "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    [[ $current == = ]] && current=\n"
          "    if ((COMP_CWORD == 1)); then\n"
          "        words='",
          stdout);
    for (const struct command_info *command = command_table; command->name; command++)
        printf("%s ", command->name);
    for (const struct option_info *option = option_table; option->name; option++) {
        if (!option->commands)
            printf(" --%s", option->name);
    }
    puts("'\n    elif [[ $current == -* ]]; then\n        case ${COMP_WORDS[1]} in");
    for (const struct command_info *command = command_table; command->name; command++) {
        printf("        %s) words='", command->name);
        for (const struct option_info *option = option_table; option->name; option++) {
            if (takes_option(command, option))
                printf(" --%s", option->name);
        }
        puts("' ;;");
    }
    puts("        esac\n    else\n        case $previous in");
    for (const struct command_info *command = command_table; command->name; command++)
        print_bash_case("", command->name, command->choices);
    for (const struct option_info *option = option_table; option->name; option++)
        print_bash_case("--", option->name, option->choices);
    puts("        esac\n    fi\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
         "}\n"
         "complete -o default -F _vxlite vxlite");
}

static void print_zsh_action(struct vxy_names (*choices)(void))
{
    if (!choices) {
        fputs("_vxlite_file", stdout);
        return;
    }
    putchar('(');
    print_choices(choices());
    putchar(')');
}

/* An option that takes a pair may be repeated. */
static void print_zsh_option(const struct option_info *option)
{
    printf("        '%s--%s%s[", option->value && strchr(option->value, '=') ? "*" : "",
           option->name, option->value ? "=" : "");
    print_quoted(option->summary, "[]\\");
    putchar(']');
    if (option->value) {
        putchar(':');
        print_quoted(option->value, ":");
        putchar(':');
        print_zsh_action(option->choices);
    }
    puts("' \\");
}

static void print_zsh(void)
{
    puts("#compdef vxlite\n\n"
         "_vxlite_file() {\n    compset -P 1 '*='\n    _files\n}\n\n"
         "local -a choices=(");
    for (const struct command_info *command = command_table; command->name; command++) {
        printf("    '%s:", command->name);
        print_quoted(command->summary, "");
        puts("'");
    }
    puts(")\nif ((CURRENT == 2)); then\n    _describe command choices\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const struct command_info *command = command_table; command->name; command++) {
        printf("%s)\n    _arguments \\\n", command->name);
        for (const struct option_info *option = option_table; option->name; option++) {
            if (takes_option(command, option))
                print_zsh_option(option);
        }
        fputs("        '*:argument:", stdout);
        print_zsh_action(command->choices);
        puts("' ;;");
    }
    puts("esac");
}

static void print_fish_end(struct vxy_names (*choices)(void), const char *summary)
{
    if (choices) {
        fputs(" -f -a '", stdout);
        print_choices(choices());
        putchar('\'');
    }
    fputs(" -d '", stdout);
    print_quoted(summary, "\\");
    puts("'");
}

static void print_fish(void)
{
    for (const struct command_info *command = command_table; command->name; command++) {
        printf("complete -c vxlite -n __fish_use_subcommand -f -a %s", command->name);
        print_fish_end(nullptr, command->summary);
        if (command->choices) {
            printf("complete -c vxlite -n '__fish_seen_subcommand_from %s'", command->name);
            print_fish_end(command->choices, "");
        }
    }
    for (const struct option_info *option = option_table; option->name; option++) {
        fputs("complete -c vxlite", stdout);
        if (option->commands)
            printf(" -n '__fish_seen_subcommand_from %s'", option->commands);
        printf(" -l %s%s", option->name, option->value ? " -r" : "");
        print_fish_end(option->choices, option->summary);
    }
}

static const struct shell {
    const char *name;
    void (*print)(void);
} shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}, {}};

static const char *shell_at(const void *list, size_t index)
{
    return ((const struct shell *)list)[index].name;
}

struct vxy_names shell_names(void)
{
    return (struct vxy_names){shell_at, shells};
}

enum status command_completion(const struct options *options)
{
    if (options->word_count != 1) {
        vxy_set_error("completion takes one argument: bash, zsh or fish");
        return STATUS_USAGE;
    }
    ptrdiff_t index = vxy_find("shell", options->words[0], shell_names());
    if (index < 0)
        return STATUS_USAGE;
    shells[index].print();
    return STATUS_OK;
}
