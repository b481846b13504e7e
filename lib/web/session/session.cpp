#include "session/session.hpp"

#include <limits>
#include <new>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/fail.hpp"
#include "commands/registry/common.hpp"
#include "commands/registry/registry.hpp"
#include "session/crew.hpp"
#include "session/place.hpp"
#include "session/spelling.hpp"

namespace kybos::web {
namespace {

using Json = nlohmann::json;

// A search tells its cluster how far it fell short, which decides a race between workers.
struct Racer : Cluster {
  std::vector<Words> gather(const Words& own) override {
    last_told = own.at(0);
    return {own};
  }
  std::uint64_t last_told = 0;
};

Json failure(const std::string& message) { return {{"status", "failure"}, {"message", message}}; }

// The page makes a button of it, which sets these parameters.
Json described(const Offer& offer, const Spelling& spelling) {
  Json words = Json::object();
  const std::string label = spell(offer.mentions, [&](const Mention& mentioned) {
    words[std::string(mentioned.parameter)] = mentioned.value;
    return spelling(mentioned);
  });
  return {{"label", label}, {"outcome", offer.outcome}, {"words", words}};
}

Json failure(const Error& error, const Spelling& spelling) {
  std::string message = message_of(error);
  const std::vector<Offer> offers = take_offers(message);
  Json reply = failure(spell(message, spelling));
  reply["past_limit"] = error.kind() == Error::Kind::limit;
  for (const Offer& offer : offers) reply["offers"].push_back(described(offer, spelling));
  return reply;
}

Json described(const Place& place) {
  Json json{{"parameter", place.parameter}, {"index", place.index}};
  if (place.offset) json["offset"] = *place.offset;
  if (place.line) json["line"] = *place.line;
  return json;
}

std::string reply_of(const Spelling& spelling, const std::function<Json()>& work) {
  Json reply;
  try {
    reply = work();
  } catch (const Error& error) {
    reply = failure(error, spelling);
  } catch (const std::bad_alloc&) {
    reply = {{"status", "out_of_memory"}};
  } catch (const std::exception& error) {
    reply = failure(std::string("internal error: ") + error.what());
  }
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// One request to run a command.
class Run {
 public:
  Run(Json request, reports::FrontEnd front_end)
      : request_(std::move(request)),
        command_(reports::find_command(request_.at("command").get<std::string>())),
        front_end_(std::move(front_end)) {
    for (const auto& [name, words] : request_.at("arguments").items()) {
      for (const Json& word : words) arguments_[name].emplace_back(word.get<std::string>());
    }
    for (const Json& text : request_.at("ledgers")) ledger_.read(text);
    front_end_.spelling = spelling();
    front_end_.cluster = racer_;
    front_end_.draw_seed = [this] {
      drew_seed_ = true;
      return request_.at("spare_seed").get<std::uint64_t>();
    };
    if (request_.at("tentative")) {
      constexpr double tentative_memory = 256e6;
      arguments_.erase(std::string(reports::common::max_memory.name));
      front_end_.control.limits.memory = tentative_memory;
    }
  }

  [[nodiscard]] Spelling spelling() const { return spelling_for(command_); }

  // Call this once, since it hands the files over. An answer goes into the folder.
  Json reply(std::unique_ptr<Folder>& folder) {
    try {
      return request_.contains("share") ? roll_share(request_["share"]) : lead(folder);
    } catch (const NeedsHelp&) {
      return {{"status", "ledger"}, {"ledger", ledger_.written()}};
    } catch (const Error& error) {
      Json reply = failure(error, spelling());
      if (const auto place = place_of(error, command_, arguments_))
        reply["place"] = described(*place);
      return reply;
    }
  }

  // The names that the command would sweep, each with its values. Nothing is computed.
  Json swept_names() {
    reports::Invocation in(command_, arguments_, std::move(front_end_));
    Json names = Json::array();
    for (const reports::SweptText& text :
         in.swept_texts(command_.parameters[0], std::numeric_limits<std::size_t>::max())) {
      for (const auto& [name, values] : text.combinations.names()) {
        std::vector<std::string> texts;
        for (const Value value : values) texts.push_back(std::to_string(value));
        names.push_back({{"name", name}, {"values", texts}});
      }
    }
    return {{"status", "names"}, {"names", names}};
  }

 private:
  Json lead(std::unique_ptr<Folder>& folder) {
    reports::Invocation in(command_, arguments_, std::move(front_end_));
    std::optional<Leader> leader;
    if (request_.contains("patience"))
      leader.emplace(ledger_, Leader::Seconds(request_["patience"].get<double>()));
    Report report = in.run();
    leader.reset();
    folder = std::make_unique<Folder>(std::move(report), in.output_options());
    Json reply{{"status", "answer"},
               {"drew_seed", drew_seed_},
               {"shortfall", racer_->last_told},
               {"curves", folder->curves(request_.value("part", "all"))}};
    if (const auto& commonest = folder->presentation().commonest_situation) {
      if (const std::optional<std::string> situation = commonest()) reply["situation"] = *situation;
    }
    return reply;
  }

  Json roll_share(const Json& share) {
    Hand hand(ledger_, share.at("index"), share.at("count"));
    try {
      reports::Invocation(command_, arguments_, std::move(front_end_)).run();
    } catch (const Error&) {
      if (!hand.has_rolled()) throw;
    }
    return {{"status", "ledger"}, {"ledger", ledger_.written()}};
  }

  Json request_;
  const reports::Command& command_;
  reports::FrontEnd front_end_;
  reports::Arguments arguments_;
  Ledger ledger_;
  std::shared_ptr<Racer> racer_ = std::make_shared<Racer>();
  bool drew_seed_ = false;
};

}  // namespace

Session::Session(std::function<void(const Progress&)> progress) : progress_(std::move(progress)) {}

void Session::add_file(const std::string& name, std::string bytes) {
  files_[name] = std::move(bytes);
}

std::string Session::run(const std::string& request) {
  folder_.reset();
  content_.clear();
  return reply_of(spelling_, [&] {
    reports::FrontEnd front_end{.control = {.threads = 1, .progress = progress_},
                                .files = std::exchange(files_, {})};
    Run run(Json::parse(request), std::move(front_end));
    spelling_ = run.spelling();
    Json reply = run.reply(folder_);
    if (folder_) content_ = folder_->first_page();
    return reply;
  });
}

std::string Session::names(const std::string& request) const {
  return reply_of(spelling_,
                  [&] { return Run(Json::parse(request), {.files = files_}).swept_names(); });
}

std::string Session::ask_at(const std::string& situation) {
  content_.clear();
  return reply_of(spelling_, [&] {
    if (!folder_ || !folder_->presentation().in_situation) fail("no game has been solved yet.");
    Report options = folder_->presentation().in_situation(situation);
    respell(options, spelling_);
    std::ostringstream out;
    write_html(out, options);
    content_ = std::move(out).str();
    return Json{{"status", "file"}};
  });
}

bool is_expression(const std::string& text) {
  try {
    reports::Combinations varied(reports::most_swept);
    varied.add_variations(text, "");
    parse(text, {.values = varied[0]});
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::string Session::open(const std::string& name) {
  content_.clear();
  return reply_of(spelling_, [&] {
    if (!folder_) fail("there is no report yet.");
    content_ = folder_->file(name);
    return Json{{"status", "file"}};
  });
}

}  // namespace kybos::web
