#pragma once

// Turns any record that has JOBDECK_FIELDS into Protocol Buffers' wire format and back. A reader passes over fields
// that it does not know and leaves missing ones at their defaults, so records may grow. Heavy: include it sparingly.

#include <QByteArray>
#include <QFlags>
#include <QString>

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace jobdeck::codec {

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

template <class T>
concept Text = std::same_as<T, QString> || std::same_as<T, QByteArray>;
template <class T>
concept Sequence = !Text<T> && requires(T list) { list.emplace_back(); };

template <std::size_t>
struct AnyValue {
    template <class T>
    operator T() const;
};

template <class T, std::size_t... Index>
constexpr bool hasRoomFor(std::index_sequence<Index...>)
{
    return requires { T{AnyValue<Index>()...}; };
}

template <class T>
void write(protozero::pbf_writer &out, std::string &buffer, int tag, const T &value);

template <class T>
void writeMembers(protozero::pbf_writer &out, std::string &buffer, const T &record)
{
    if constexpr (isA<T, std::variant>) {
        std::visit([&](const auto &held) { write(out, buffer, int(record.index()) + 1, held); }, record);
    } else {
        record.visitFields([&](const auto &...member) {
            if constexpr (std::is_aggregate_v<T>)
                static_assert(!hasRoomFor<T>(std::make_index_sequence<sizeof...(member) + 1>()),
                              "JOBDECK_FIELDS leaves out a member");
            [[maybe_unused]] int tag = 0;
            (write(out, buffer, ++tag, member), ...);
        });
    }
}

template <class T>
void write(protozero::pbf_writer &out, std::string &buffer, int tag, const T &value)
{
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        out.add_sint64(tag, qint64(value));
    } else if constexpr (std::is_floating_point_v<T>) {
        out.add_double(tag, value);
    } else if constexpr (isA<T, QFlags>) {
        out.add_sint64(tag, value.toInt());
    } else if constexpr (isA<T, std::chrono::duration>) {
        out.add_sint64(tag, value.count());
    } else if constexpr (isA<T, std::chrono::time_point>) {
        write(out, buffer, tag, value.time_since_epoch());
    } else if constexpr (std::same_as<T, QByteArray>) {
        out.add_bytes(tag, value.constData(), value.size());
    } else if constexpr (std::same_as<T, QString>) {
        write(out, buffer, tag, value.toUtf8());
    } else if constexpr (isA<T, std::optional> || isA<T, std::shared_ptr>) {
        if (value)
            write(out, buffer, tag, *value);
    } else if constexpr (Sequence<T>) {
        for (const auto &item : value)
            write(out, buffer, tag, item);
    } else {
        const std::size_t before = buffer.size();
        {
            protozero::pbf_writer nested(out, tag);
            writeMembers(nested, buffer, value);
        }
        if (buffer.size() == before) // protozero drops an empty message, but its presence has meaning
            out.add_message(tag, "", 0);
    }
}

inline void expect(const protozero::pbf_reader &in, protozero::pbf_wire_type type)
{
    if (in.wire_type() != type)
        throw protozero::unknown_pbf_wire_type_exception();
}

template <class T>
void read(protozero::pbf_reader &in, T &value);

template <class T>
void readMembers(protozero::pbf_reader in, T &record)
{
    bool hasField = in.next();
    if constexpr (isA<T, std::variant>) {
        const bool isKnown = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return hasField && ((in.tag() == Index + 1 && (read(in, record.template emplace<Index>()), true)) || ...);
        }(std::make_index_sequence<std::variant_size_v<T>>());
        if (!isKnown)
            throw protozero::invalid_tag_exception();
    } else {
        protozero::pbf_tag_type tag = 0;
        [[maybe_unused]] const auto readMember = [&](auto &member) {
            for (++tag; hasField && in.tag() == tag; hasField = in.next())
                read(in, member);
        };
        record.visitFields([&](auto &...member) { (readMember(member), ...); });
    }
}

template <class T>
void read(protozero::pbf_reader &in, T &value)
{
    using Wire = protozero::pbf_wire_type;
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T> || isA<T, std::chrono::duration>) {
        expect(in, Wire::varint);
        value = T(in.get_sint64());
    } else if constexpr (std::is_floating_point_v<T>) {
        expect(in, Wire::fixed64);
        value = in.get_double();
    } else if constexpr (isA<T, QFlags>) {
        expect(in, Wire::varint);
        value = T::fromInt(typename T::Int(in.get_sint64()));
    } else if constexpr (isA<T, std::chrono::time_point>) {
        expect(in, Wire::varint);
        value = T(typename T::duration(in.get_sint64()));
    } else if constexpr (Text<T>) {
        expect(in, Wire::length_delimited);
        const protozero::data_view bytes = in.get_view();
        if constexpr (std::same_as<T, QString>)
            value = bytes.empty() ? QString() : QString::fromUtf8(bytes.data(), qsizetype(bytes.size()));
        else
            value = QByteArray(bytes.data(), qsizetype(bytes.size()));
    } else if constexpr (isA<T, std::optional>) {
        read(in, *(value = typename T::value_type{}));
    } else if constexpr (isA<T, std::shared_ptr>) {
        auto record = std::make_shared<std::remove_const_t<typename T::element_type>>();
        read(in, *record);
        value = std::move(record);
    } else if constexpr (Sequence<T>) {
        read(in, value.emplace_back());
    } else {
        expect(in, Wire::length_delimited);
        readMembers(in.get_message(), value);
    }
}

template <class T>
QByteArray encode(const T &record)
{
    std::string buffer;
    protozero::pbf_writer out(buffer);
    writeMembers(out, buffer, record);
    return QByteArray::fromStdString(buffer);
}

// Nothing if the bytes are damaged.
template <class T>
std::optional<T> decode(QByteArrayView bytes)
{
    try {
        T record{};
        readMembers(protozero::pbf_reader(bytes.data(), std::size_t(bytes.size())), record);
        return record;
    } catch (const protozero::exception &) {
        return std::nullopt;
    }
}

} // namespace jobdeck::codec
