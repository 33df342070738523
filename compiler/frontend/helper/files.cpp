/* The files that clang sees. Every look at the real file system is recorded, the fruitless ones too: a header
 * that appears earlier on the search path changes the program as surely as one that is edited. */
#include "compiler/frontend/helper/helper.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace vfs = llvm::vfs;

namespace
{

/* Hashes the very bytes that clang compiles, so that an edit during the build is noticed by the next. */
class recorded_file : public vfs::File
{
 public:
   recorded_file(std::unique_ptr<vfs::File> file, std::string path, text *dependencies)
       : file(std::move(file)), path(std::move(path)), dependencies(dependencies)
   {
   }

   llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &name, int64_t size,
                                                                bool terminated, bool) override
   {
      auto buffer = file->getBuffer(name, size, terminated, /*IsVolatile=*/true);
      if (buffer)
         frontend_depend_on_contents(dependencies, path.c_str(), (*buffer)->getBufferStart(),
                                     (*buffer)->getBufferSize());
      return buffer;
   }

   llvm::ErrorOr<vfs::Status> status() override
   {
      return file->status();
   }

   std::error_code close() override
   {
      return file->close();
   }

 private:
   std::unique_ptr<vfs::File> file;
   std::string path;
   text *dependencies;
};

class recorded_file_system : public vfs::ProxyFileSystem
{
 public:
   explicit recorded_file_system(text *dependencies)
       : ProxyFileSystem(vfs::getRealFileSystem()), dependencies(dependencies)
   {
   }

   llvm::ErrorOr<vfs::Status> status(const llvm::Twine &path) override
   {
      if (!look_for(path.str()))
         return std::errc::no_such_file_or_directory;
      return ProxyFileSystem::status(path);
   }

   llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &path) override
   {
      if (!look_for(path.str()))
         return std::errc::no_such_file_or_directory;
      auto file = ProxyFileSystem::openFileForRead(path);
      if (!file)
         return file;
      return std::make_unique<recorded_file>(std::move(*file), path.str(), dependencies);
   }

 private:
   bool look_for(const std::string &path)
   {
      auto kind = frontend_path_kind(path.c_str());
      frontend_depend_on_kind(dependencies, path.c_str(), kind);
      return kind != FRONTEND_PATH_MISSING;
   }

   text *dependencies;
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
make_file_system(llvm::StringRef folder, const std::vector<source_file> &files, text *dependencies)
{
   auto memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
   auto layers = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<recorded_file_system>(dependencies));
   layers->pushOverlay(memory);
   /* The process is in this folder already, so it exists. */
   (void)layers->setCurrentWorkingDirectory(folder);

   /* Of two files with one name the first stays, as OpenCL asks of embedded headers. */
   for (const source_file &file : files)
      memory->addFile(file.name, 0, llvm::MemoryBuffer::getMemBuffer(file.contents, file.name));
   return layers;
}
