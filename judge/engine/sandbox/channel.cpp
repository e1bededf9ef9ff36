#include "sandbox/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "sandbox/run.hpp"

namespace judge::sandbox {
namespace {

constexpr std::size_t kMostDescriptors = kMostAttachments + 3;
constexpr std::size_t kLargestMessage = kibibytes(128).size();

struct alignas(cmsghdr) Control {
  std::array<char, CMSG_SPACE(kMostDescriptors * sizeof(int))> bytes{};
};

}  // namespace

std::pair<Channel, Channel> Channel::create_pair() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "create a socket pair");
  return {Channel(Fd(ends[0])), Channel(Fd(ends[1]))};
}

bool Channel::send_bytes(std::string& bytes, std::span<const int> descriptors) const {
  if (bytes.size() > kLargestMessage || descriptors.size() > kMostDescriptors) {
    throw Error("a command is too long for the sandbox");
  }
  iovec data{bytes.data(), bytes.size()};
  Control control;
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  if (!descriptors.empty()) {
    message.msg_control = &control;
    message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    auto* const header = static_cast<cmsghdr*>(message.msg_control);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
  }
  if (TEMP_FAILURE_RETRY(sendmsg(socket_.get(), &message, MSG_NOSIGNAL)) >= 0) return true;
  if (errno == EPIPE || errno == ECONNRESET) return false;
  throw_errno("write to the sandbox");
}

std::string Channel::receive_bytes(std::vector<Fd>& descriptors) const {
  std::array<char, kLargestMessage> buffer;
  iovec data{buffer.data(), buffer.size()};
  Control control;
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  message.msg_control = &control;
  message.msg_controllen = sizeof control;
  const ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket_.get(), &message, MSG_CMSG_CLOEXEC));
  if (size < 0 && errno == ECONNRESET) return "";
  checked(size, "read from the sandbox");
  if (const cmsghdr* const header = CMSG_FIRSTHDR(&message)) {
    std::vector<int> numbers((header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(numbers.data(), CMSG_DATA(header), numbers.size() * sizeof(int));
    for (const int number : numbers) descriptors.emplace_back(number);
  }
  if ((message.msg_flags & MSG_CTRUNC) != 0) throw_errno("receive files from the sandbox", EMFILE);
  return {buffer.data(), static_cast<std::size_t>(size)};
}

}  // namespace judge::sandbox
