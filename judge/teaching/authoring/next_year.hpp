#pragma once

// Making next year's course out of a copy of this year's files.

#include "course/course.hpp"
#include "tables/store.hpp"

namespace judge::authoring {

/// Reads "52w" or "364 days". Throws InputError.
std::chrono::days parse_shift(const std::string& text);

/// The id with the year in it moved, or else with the year added.
std::string next_id(const course::Course& outline, std::chrono::days shift, Moment now);

/// The files and folders that the course's assignments and contests name by a path. Throws InputError.
std::set<fs::path> paths_named_by(const course::Course& outline);

/// Rewrites the copy whose course file is `copied`, and only beneath `root`. Its dates move, by the calendar,
/// so each keeps its time of day. Whatever names a student goes, and the class list has only the staff of
/// `original`. Returns notices of what the teacher should look at. Throws InputError.
std::vector<Message> carry_over(const course::Course& original, const fs::path& copied, const fs::path& root,
                                const std::string& id, std::chrono::days shift);

/// For a workspace's folder of earlier years: each student's last right program for each problem, or else
/// their last. They go by the numbers of the hand-ins.
FileSet programs_of(const course::Course& stored, const tables::Store& store);

}  // namespace judge::authoring
