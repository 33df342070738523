/* Finds, starts and ends the clang helpers without disturbing the application that they are children of.
 *
 * A helper ends when its socket closes, so it cannot outlive the application however that ends.
 */
#include "compiler/frontend/process.h"

#include "compiler/frontend/config.h"
#include "compiler/frontend/message.h"

#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_HELPERS 8

/* Where the helper is, seen from the library or executable that holds this code. */
static const char *const helper_folders[] = {
   "clinker",                            /* The installed driver. */
   "../" FRONTEND_HELPER_INSTALL_FOLDER, /* An installed tool. */
   "../compiler/frontend/helper",        /* The build tree. */
   "../../compiler/frontend/helper",
};

struct helper {
   bool busy; /* Guarded by `lock`. The thread that sets it owns the other members. */
   pid_t pid; /* 0 when it is not running. */
   int socket;
   int last_words; /* A file in memory that takes what it prints. */
};

static struct frontend_helper_file file;
static struct helper helpers[MAX_HELPERS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;

/* The socket is its standard input. It gets no other descriptor, and no signal from the terminal. */
static int
spawn(pid_t *pid, int socket, int output)
{
   posix_spawn_file_actions_t actions;
   posix_spawn_file_actions_init(&actions);
   posix_spawnattr_t attributes;
   posix_spawnattr_init(&attributes);
   posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

   int error = ENOMEM;
   if (!posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO) &&
       !posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) &&
       !posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO) &&
       !posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1))
      error = posix_spawn(pid, file.path, &actions, &attributes, (char *[]){file.path, NULL}, environ);

   posix_spawnattr_destroy(&attributes);
   posix_spawn_file_actions_destroy(&actions);
   return error;
}

static void
disconnect(struct helper *helper)
{
   close(helper->socket);
   if (helper->last_words >= 0)
      close(helper->last_words);
   helper->pid = 0;
}

/* Returns 0 or an error number. */
static int
start(struct helper *helper)
{
   int ends[2];
   if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
      return errno;

   helper->socket = ends[0];
   helper->last_words = memfd_create("clinker-clang", MFD_CLOEXEC);
   int error = helper->last_words < 0 ? errno : spawn(&helper->pid, ends[1], helper->last_words);
   close(ends[1]);
   if (error)
      disconnect(helper);
   return error;
}

/* Returns the wait status, or 0 if the application has taken it. */
static int
stop(struct helper *helper)
{
   int status = 0;
   shutdown(helper->socket, SHUT_RDWR);
   TEMP_FAILURE_RETRY(waitpid(helper->pid, &status, 0));
   disconnect(helper);
   return status;
}

static void
report_death(struct helper *helper, struct text *log)
{
   char words[1024];
   ssize_t size = pread(helper->last_words, words, sizeof(words), 0);
   int status = stop(helper);

   text_printf(log, "error: the clang helper died while compiling this program");
   if (WIFSIGNALED(status))
      text_printf(log, " (%s)", sigdescr_np(WTERMSIG(status)));
   text_printf(log, "\n%.*s", (int)MAX(size, 0), words);
}

static bool
ask(struct helper *helper, const struct text *request, struct text *reply, struct text *log)
{
   /* One that died while it was idle is no reason to fail this build. */
   bool sent = helper->pid && frontend_message_send(helper->socket, request);
   if (!sent) {
      if (helper->pid)
         stop(helper);
      int error = start(helper);
      if (error) {
         text_printf(log, "error: cannot start %s: %s\n", file.path, strerrordesc_np(error));
         return false;
      }
      sent = frontend_message_send(helper->socket, request);
   }

   if (sent && frontend_message_receive(helper->socket, reply))
      return true;
   report_death(helper, log);
   return false;
}

/* The first idle one, so that no more are started than are needed at once. */
static struct helper *
find_idle(void)
{
   for (size_t i = 0; i < MAX_HELPERS; i++) {
      if (!helpers[i].busy)
         return &helpers[i];
   }
   return NULL;
}

bool
frontend_helper_ask(const struct text *request, struct text *reply, struct text *log)
{
   pthread_mutex_lock(&lock);
   struct helper *helper;
   while (!(helper = find_idle()))
      pthread_cond_wait(&released, &lock);
   helper->busy = true;
   pthread_mutex_unlock(&lock);

   bool answered = ask(helper, request, reply, log);

   pthread_mutex_lock(&lock);
   helper->busy = false;
   pthread_cond_signal(&released);
   pthread_mutex_unlock(&lock);
   return answered;
}

const struct frontend_helper_file *
frontend_helper_file(void)
{
   return &file;
}

/* The helpers stay with the parent; a forked child starts its own. */
static void
forget_helpers(void)
{
   for (size_t i = 0; i < MAX_HELPERS; i++) {
      if (helpers[i].pid)
         disconnect(&helpers[i]);
      helpers[i].busy = false;
   }
   pthread_mutex_init(&lock, NULL);
   pthread_cond_init(&released, NULL);
}

static void
find_helper(const char *own_folder)
{
   for (size_t i = 0; i < ARRAY_LENGTH(helper_folders); i++) {
      snprintf(file.path, sizeof(file.path), "%s/%s/clinker-clang", own_folder, helper_folders[i]);
      struct stat status;
      if (!stat(file.path, &status)) {
         file.size = status.st_size;
         file.modified = status.st_mtime;
         return;
      }
   }
}

/* At load time, because a library loaded by a relative path cannot be found once the folder has changed. */
__attribute__((constructor)) static void
load(void)
{
   Dl_info symbol;
   struct link_map *object;
   if (!dladdr1(&file, &symbol, (void **)&object, RTLD_DL_LINKMAP))
      return;

   char *own_path = realpath(object->l_name[0] ? object->l_name : "/proc/self/exe", NULL);
   if (own_path)
      find_helper(dirname(own_path));
   free(own_path);
   pthread_atfork(NULL, NULL, forget_helpers);
}

/* Other threads may still be compiling while the application exits, so theirs are left alone. */
__attribute__((destructor)) static void
unload(void)
{
   pthread_mutex_lock(&lock);
   for (size_t i = 0; i < MAX_HELPERS; i++) {
      if (!helpers[i].busy && helpers[i].pid)
         stop(&helpers[i]);
   }
   pthread_mutex_unlock(&lock);
}
